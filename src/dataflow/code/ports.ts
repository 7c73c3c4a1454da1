// What the code says of each port in the graph.

import { factsOf, type Names } from "../../code/facts";
import { fits, GAP, isNearMiss, isPattern, type Name } from "../../code/names";
import * as scan from "../../code/scan";
import type { Source } from "../../code/source";
import { groupBy } from "../../graph/digraph";
import { isUnknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import { scalarField } from "../../source/tree";
import { type Output, type Part, PRINTING_FIELDS } from "../dora/written-node";
import type { Edge, Flow, FlowNode } from "../model";
import { codeOf, NO_NODE } from "./code";

export interface Unused {
  readonly is: "unused";
  /** All that the code has on this side. */
  readonly names: readonly Name[];
  /** Those whole names that the graph does not use. */
  readonly spare: readonly Name[];
  /** Those spare names of which the port is a near miss. */
  readonly near: readonly Name[];
  /** The code may have further names, so the port may be right as it is. */
  readonly isOpen: boolean;
}

/** `used` also stands for a port that the code need not name, such as a timer. */
export type PortUse = { readonly is: "used" } | Unused | { readonly is: "unknown"; readonly reason: string };

const USED: PortUse = { is: "used" };

function isInSettings(name: string, { written, scope }: FlowNode, part: Part): boolean {
  const values = [...written.env, ...scope.env, ...scope.params].flatMap((layer) => [...layer.values()]);
  const args = scalarField(part.tree, "args") ?? scalarField(written.tree, "args");
  return [...values, args].some((value) => value?.text.split(/[^\w-]+/).includes(name));
}

/** `image` for the pattern `*image*`, unless the code has that name too. */
function plainestNames(names: readonly Name[]): Name[] {
  const known = new Set(names.map(({ text }) => text));
  return names.flatMap(({ text, at }) => {
    const [word, second] = text.split(GAP).filter(Boolean);
    if (!word || second || known.has(word) || /^[_-]|[_-]$/.test(word)) return [];
    known.add(word);
    return [{ text: word, at }];
  });
}

function isOtherPort(name: string, { written }: FlowNode): boolean {
  return written.outputs.has(name) || written.inputs.some(({ key }) => key.text === name);
}

interface Question {
  readonly name: string;
  readonly node: FlowNode;
  readonly part: Part;
  readonly source: Source;
  isInGraph(name: string): boolean;
  /** The code has a use for the port even without its name, so only a near miss is a fault. */
  readonly isExcused: boolean;
}

function judge({ name, node, part, source, isInGraph, isExcused }: Question, { names, open }: Names): PortUse {
  if (!factsOf(source).hasNode) return { is: "unknown", reason: factsOf(source).problem ?? NO_NODE };
  if (names.some(({ text }) => fits(text, name))) return USED;
  const spare = names.filter(({ text }) => !isPattern(text) && !isInGraph(text));
  const near = [...spare, ...plainestNames(names).filter(({ text }) => !isInGraph(text))].filter(({ text }) =>
    isNearMiss(name, text),
  );
  // Where the analysis lost track, any string of the code may be a name.
  if (near.length === 0 && open !== undefined)
    near.push(...scan.nearStrings(source, name).filter(({ text }) => !isInGraph(text) && !isOtherPort(text, node)));
  // Code that takes any name takes `mask` as well as `masks`.
  const isTypo =
    near.some(({ text }) => !isExcused || (text !== `${name}s` && name !== `${text}s`)) &&
    !scan.spells(source, name) &&
    !isInSettings(name, node, part);
  if (isTypo || (!isExcused && open === undefined))
    return { is: "unused", names, spare, near, isOpen: open !== undefined };
  return isExcused || open === undefined ? USED : { is: "unknown", reason: open };
}

const inputNamesOf = memoize(
  (node: FlowNode, part: Part) =>
    new Set(node.written.inputs.filter((input) => input.part === part).map(({ key }) => key.text)),
  (node, part) => [node, part],
);

/** Whether the node's code handles this input. */
export const useOfInput: (edge: Edge, flow: Flow) => PortUse = memoize(
  ({ to: node, input: { part }, port: name, source: { kind } }: Edge, flow: Flow): PortUse => {
    const source = codeOf(node, part, flow);
    if (isUnknown(source)) return { is: "unknown", reason: source.reason };
    if (scan.showsTest(source, name) || scan.showsNoTests(source)) return USED;
    const onlyWakes = kind === "timer" || kind === "logs";
    if (
      onlyWakes ? !scan.spellsNearMiss(source, name) : scan.showsCatchAll(source) && !scan.testsNearMiss(source, name)
    )
      return USED;
    const { inputs } = factsOf(source);
    const isInGraph = (other: string): boolean => inputNamesOf(node, part).has(other);
    return judge({ name, node, part, source, isInGraph, isExcused: onlyWakes || inputs.acceptsAny }, inputs);
  },
);

/** The listed outputs that some node reads, each with the edges that read it. */
export function readOutputsOf({ readers, written }: FlowNode): Map<Output, Edge[]> {
  const byOutput = groupBy(readers, ({ source }) => source.kind === "output" && written.outputs.get(source.address));
  return new Map([...byOutput].filter((entry): entry is [Output, Edge[]] => Boolean(entry[0])));
}

/** dora itself sends these for the node. */
export function outputsSentByDora({ written }: FlowNode, part: Part): string[] {
  const names: string[] = [];
  for (const key of PRINTING_FIELDS) {
    for (const name of [scalarField(part.tree, key), scalarField(written.tree, key)]) if (name) names.push(name.text);
  }
  return names;
}

/** Whether the node's code can send this output. */
export function useOfOutput(node: FlowNode, { name, part }: Pick<Output, "name" | "part">, flow: Flow): PortUse {
  if (outputsSentByDora(node, part).includes(name)) return USED;
  const source = codeOf(node, part, flow);
  if (isUnknown(source)) return { is: "unknown", reason: source.reason };
  const isInput = (): boolean => inputNamesOf(node, part).has(name);
  if (scan.showsSend(source, name) || (isInput() && scan.showsEcho(source))) return USED;
  const { outputs } = factsOf(source);
  const at = outputs.echo;
  if (at && isInput()) return USED;
  const echoed = at ? Array.from(inputNamesOf(node, part), (text) => ({ text, at })) : [];
  const names = [...outputs.names, ...echoed];
  const isInGraph = (other: string): boolean => node.written.outputs.has(part.prefix + other);
  return judge({ name, node, part, source, isInGraph, isExcused: false }, { names, open: outputs.open });
}

/** True only when the code is shown to send an output of just this name. `address` is what follows the node's id. */
export function sendsOutput(node: FlowNode, address: string, flow: Flow): boolean {
  return node.written.parts.some((part) => {
    const name = address.slice(part.prefix.length);
    if (!address.startsWith(part.prefix)) return false;
    if (outputsSentByDora(node, part).includes(name)) return true;
    const source = codeOf(node, part, flow);
    if (isUnknown(source)) return false;
    if (scan.showsPlainSend(source, name)) return true;
    return scan.spells(source, name) && factsOf(source).outputs.names.some(({ text }) => text === name);
  });
}
