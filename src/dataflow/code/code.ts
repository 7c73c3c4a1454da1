import { factsOf } from "../../code/stored-facts";
import type { CodeStart } from "../../project/code-start";
import { readSource } from "../../project/imports";
import { ifKnown, isUnknown, type Unknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import type { Part } from "../dora/written-node";
import { derived, type Flow, type FlowNode } from "../model";
import { sourceOf } from "../project/sources";
import { NO_FILES } from "../project/unread";
import { dynamicCodeOf } from "./dynamic";
import { type Code, FOR_UNREAD_CODE } from "./program";

const NO_PROGRAM: Unknown = { reason: "it names no program; give it a `path`" };

const NO_NODE =
  "no dora node or operator was found in its code; create the node there, or in a module of the project that it imports";

const codeAt = memoize((start: CodeStart, { setting: { files } }: Flow): Code | Unknown => {
  const source = readSource(start, files);
  const facts = factsOf(source, files);
  if (facts.hasNode) return { source, facts };
  return { reason: facts.problem ? `${facts.problem}; ${FOR_UNREAD_CODE}` : NO_NODE };
});

const codeByPartOf = memoize((node: FlowNode, flow: Flow) => {
  const byPart = new Map<Part, Code | Unknown>();
  for (const program of node.programs) {
    const { part } = program;
    const start = sourceOf(program, flow);
    if (start === NO_FILES.dynamic) byPart.set(part, dynamicCodeOf(node.id, flow));
    else byPart.set(part, isUnknown(start) ? start : codeAt(start, flow));
  }
  return byPart;
});

/** The code that a node or one of its operators runs, or why it tells nothing. */
export function codeOf(node: FlowNode, part: Part, flow: Flow): Code | Unknown {
  return codeByPartOf(node, flow).get(part) ?? NO_PROGRAM;
}

/** The code of each part of a node that has some. */
export function codeOfParts(node: FlowNode, flow: Flow): Code[] {
  return [...codeByPartOf(node, flow).values()].flatMap((code) => ifKnown(code) ?? []);
}

/** The nodes about which the code may tell something, in the graph's order. */
export const nodesWithCodeOf = derived(
  (flow): ReadonlySet<FlowNode> => new Set(flow.nodes.filter((node) => codeOfParts(node, flow).length > 0)),
);
