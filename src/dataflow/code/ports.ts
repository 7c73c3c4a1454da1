// What the code says of each port in the graph.

import type { Names } from "../../code/facts";
import { fits, GAP, isNearMiss, isPattern, type Name } from "../../code/names";
import type { Source } from "../../code/source";
import { optionalPortsOf, otherInputsOf } from "../../code/stored-facts";
import { nearStrings, spells } from "../../code/strings";
import { groupByEach } from "../../graph/digraph";
import { isUnknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import { scalarField } from "../../source/tree";
import { valuesIn } from "../dora/env";
import { type Output, type Part, PRINTING_FIELDS } from "../dora/written-node";
import { type Edge, envLayersOf, type Flow, type FlowNode } from "../model";
import { codeOf } from "./code";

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

function isInSettings(name: string, node: FlowNode, part: Part): boolean {
  const values = valuesIn(envLayersOf(node));
  const args = scalarField(part.tree, "args") ?? scalarField(node.written.tree, "args");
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
  readonly side: "inputs" | "outputs";
  readonly node: FlowNode;
  readonly part: Part;
  readonly source: Source;
  isInGraph(name: string): boolean;
  /** The code has a use for the port even without its name, so only a near miss is a fault. */
  readonly isExcused: boolean;
}

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

function nearNames({ name, node, source, isInGraph }: Question, { names, open, isInexact }: Names, flow: Flow): Name[] {
  // Code that was not followed may ignore case. Code that changes an id may also cut it, or add to it.
  const isAlike = (text: string): boolean => open !== undefined && name.toLowerCase() === text.toLowerCase();
  const overlaps = (text: string): boolean =>
    lettersOf(name).includes(lettersOf(text)) || lettersOf(text).includes(lettersOf(name));
  const near = [...names.filter(({ text }) => !isPattern(text)), ...plainestNames(names)].filter(
    ({ text }) => !isInGraph(text) && isNearMiss(name, text) && !(isInexact ? overlaps(text) : isAlike(text)),
  );
  if (near.length > 0 || open === undefined) return near;
  // Where the analysis lost track, any string of the code may be a name, or a part of one.
  return nearStrings(source, name, "other", flow.setting.files).filter(
    ({ text }) =>
      !isInGraph(text) &&
      !isOtherPort(text, node) &&
      !lettersOf(name).includes(lettersOf(text)) &&
      !(isInexact && overlaps(text)),
  );
}

/** For a port that fits none of the `known` names. */
function judge(question: Question, known: Names, flow: Flow): PortUse {
  const { name, side, node, part, source, isInGraph, isExcused } = question;
  const { names, open } = known;
  const { files } = flow.setting;
  const near = nearNames(question, known, flow);
  // Code that takes any name takes `mask` as well as `masks`.
  const isTypo =
    near.some(({ text }) => !isExcused || (text !== `${name}s` && name !== `${text}s`)) &&
    !spells(source, name, files) &&
    !isInSettings(name, node, part);
  if (!isTypo && isExcused) return USED;
  if (!isTypo && open !== undefined) return { is: "unknown", reason: open };
  const optional = optionalPortsOf(source, files);
  if (!optional) return { is: "unknown", reason: "the libraries that it uses are too large to follow" };
  if (optional[side].some((text) => fits(text, name))) return USED;
  const spare = names.filter(({ text }) => !isPattern(text) && !isInGraph(text));
  return { is: "unused", names, spare, near, isOpen: open !== undefined };
}

export const inputNamesOf = memoize(
  (node: FlowNode, part: Part) =>
    new Set(node.written.inputs.filter((input) => input.part === part).map(({ key }) => key.text)),
  (node, part) => [node, part],
);

/** Whether the node's code handles this input. */
export const useOfInput: (edge: Edge, flow: Flow) => PortUse = memoize(
  ({ to: node, input: { part }, port: name, source: { kind } }: Edge, flow: Flow): PortUse => {
    const code = codeOf(node, part, flow);
    if (isUnknown(code)) return { is: "unknown", reason: code.reason };
    const { source, facts } = code;
    if (facts.inputs.names.some(({ text }) => fits(text, name))) return USED;
    const { acceptsAny, open } = otherInputsOf(source, flow.setting.files);
    const isExcused = kind === "timer" || kind === "logs" || acceptsAny;
    const isInGraph = (other: string): boolean => inputNamesOf(node, part).has(other);
    return judge({ name, side: "inputs", node, part, source, isInGraph, isExcused }, { ...facts.inputs, open }, flow);
  },
);

/** The listed outputs that some node reads, each with the edges that read it. */
export function readOutputsOf({ readers, written }: FlowNode): Map<Output, Edge[]> {
  return groupByEach(readers, ({ source }) => {
    const output = source.kind === "output" && written.outputs.get(source.address);
    return output ? [output] : [];
  });
}

/** dora itself sends these for the node. */
export function outputsSentByDora({ written }: FlowNode, part: Part): string[] {
  return PRINTING_FIELDS.flatMap((key) =>
    [part.tree, written.tree].flatMap((tree) => scalarField(tree, key)?.text ?? []),
  );
}

/** Whether the node's code can send this output. */
export function useOfOutput(node: FlowNode, { name, part }: Pick<Output, "name" | "part">, flow: Flow): PortUse {
  if (outputsSentByDora(node, part).includes(name)) return USED;
  const code = codeOf(node, part, flow);
  if (isUnknown(code)) return { is: "unknown", reason: code.reason };
  const { source, facts } = code;
  const at = facts.outputs.echo;
  const echoed = at ? Array.from(inputNamesOf(node, part), (text) => ({ text, at })) : [];
  const sent = { names: [...facts.outputs.names, ...echoed], open: facts.outputs.open };
  if (sent.names.some(({ text }) => fits(text, name))) return USED;
  const isInGraph = (other: string): boolean => node.written.outputs.has(part.prefix + other);
  return judge({ name, side: "outputs", node, part, source, isInGraph, isExcused: false }, sent, flow);
}

/** True only when the code is shown to send an output of just this name. `address` is what follows the node's id. */
export function sendsOutput(node: FlowNode, address: string, flow: Flow): boolean {
  return node.written.parts.some((part) => {
    const name = address.slice(part.prefix.length);
    if (!address.startsWith(part.prefix)) return false;
    if (outputsSentByDora(node, part).includes(name)) return true;
    const code = codeOf(node, part, flow);
    return !isUnknown(code) && code.facts.outputs.names.some(({ text }) => text === name);
  });
}
