import { factsOf } from "../../code/facts";
import { mentionsDora, problemAtStart, showsNode } from "../../code/scan";
import { perSource, type Source } from "../../code/source";
import type { CodeStart } from "../../project/code-start";
import { readSource } from "../../project/imports";
import { isUnknown, type Unknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import type { Part } from "../dora/written-node";
import { derived, type Flow, type FlowNode } from "../model";
import { NO_PROGRAM, sourceOf } from "../project/sources";

export const NO_NODE = "no dora node or operator was found in its code";

const usable = perSource((source): Source | Unknown => {
  const problem = source.starts.length === 0 ? source.unread[0]?.reason : problemAtStart(source);
  if (problem) return { reason: problem };
  const hasNode = showsNode(source) || (mentionsDora(source) && factsOf(source).hasNode);
  return hasNode ? source : { reason: source.unread[0]?.reason ?? NO_NODE };
});

const codeAt = memoize((start: CodeStart, flow: Flow) => usable(readSource(start, flow.setting.files)));

const codeByPartOf = memoize((node: FlowNode, flow: Flow) => {
  const byPart = new Map<Part, Source | Unknown>();
  for (const part of node.written.parts) {
    const start = sourceOf(node, part, flow);
    byPart.set(part, isUnknown(start) ? start : codeAt(start, flow));
  }
  return byPart;
});

/** The code that a node or one of its operators runs, or why it tells nothing. */
export function codeOf(node: FlowNode, part: Part, flow: Flow): Source | Unknown {
  return codeByPartOf(node, flow).get(part) ?? NO_PROGRAM;
}

/** The nodes about which the code may tell something, in the graph's order. */
export const nodesWithCodeOf = derived(
  (flow): ReadonlySet<FlowNode> =>
    new Set(flow.nodes.filter((node) => node.written.parts.some((part) => !isUnknown(codeOf(node, part, flow))))),
);
