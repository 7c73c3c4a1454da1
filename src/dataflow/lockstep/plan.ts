// The turn plan: what the barrier must know of the graph, as a file that is derived from it.
import { under } from "../../source/files";
import type { Tree } from "../../source/tree";
import type { EnvValue } from "../dora/env";
import { derived, type Edge, envOf, type FlowNode, isClock, isEpisodic } from "../model";
import { doneEdgesOf, participantsOf } from "./participants";

const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
const quote = (text: string): string => JSON.stringify(text).replace(/[\u007f-\uffff]/g, escaped);

/** Sorted keys and no spaces. Built as text, because an object would put a key such as `7` first. */
function object(fields: readonly (readonly [key: string, value: string])[]): string {
  const sorted = fields.toSorted((a, b) => (a[0] < b[0] ? -1 : 1));
  return `{${sorted.map((field) => `${quote(field[0])}:${field[1]}`).join(",")}}`;
}

/** A plan file's content in the form that `compilePlan` gives, however it is laid out. */
export function canonicalPlan(tree: Tree): string {
  if (tree.kind === "mapping") return object(tree.entries.map(({ key, value }) => [key.text, canonicalPlan(value)]));
  if (tree.kind === "list") return `[${tree.items.map(canonicalPlan).join(",")}]`;
  return tree.isText ? quote(tree.text) : tree.text;
}

const outputsOf = ({ written }: FlowNode): string => `[${[...written.outputs.keys()].sort().map(quote).join(",")}]`;

function inputsOf(
  node: FlowNode,
  counts: (from: FlowNode) => boolean,
  more: (edge: Edge) => [string, string][] = () => [],
): string {
  return object(
    node.inputs.flatMap((edge) => {
      if (!edge.from || !edge.output || isClock(edge) || !counts(edge.from)) return [];
      const origin = object([["source", quote(edge.from.id)], ["output", quote(edge.output.address)], ...more(edge)]);
      return [[edge.input.part.prefix + edge.port, origin] as const];
    }),
  );
}

/** Nothing unless the graph has exactly one bridge and one barrier. */
export const compilePlan = derived((flow): string | undefined => {
  const [[bridge, secondBridge], [barrier, secondBarrier]] = [flow.bridges, flow.barriers];
  if (!bridge || !barrier || secondBridge || secondBarrier) return undefined;
  const participants = participantsOf(flow);
  const timing = (edge: Edge): [string, string][] => [["edge", quote(isEpisodic(edge) ? "episodic" : "forward")]];
  const describe = (node: FlowNode): string =>
    object([
      ["inputs", inputsOf(node, (from) => from === bridge || participants.has(from), timing)],
      ["outputs", outputsOf(node)],
      ["verdict_bearing", String(flow.policy.verdict_bearing.includes(node.manifest?.id ?? ""))],
    ]);
  const donePorts = [...doneEdgesOf(flow)].flatMap(([node, edges]) =>
    edges.map(({ port }) => [port, quote(node.id)] as const),
  );
  return object([
    ["barrier", quote(barrier.id)],
    ["bridge", quote(bridge.id)],
    ["bridge_inputs", inputsOf(bridge, (from) => participants.has(from))],
    ["bridge_outputs", outputsOf(bridge)],
    ["done_ports", object(donePorts)],
    ["participants", object(Array.from(participants, (node) => [node.id, describe(node)] as const))],
  ]);
});

export interface NamedPlan {
  readonly node: FlowNode;
  readonly value: EnvValue;
  readonly path: string;
}

/** Each plan file that a node names, once. */
export const namedPlansOf = derived((flow): NamedPlan[] => {
  const plans = new Map<string, NamedPlan>();
  for (const node of flow.nodes) {
    const value = envOf(node, flow.policy.env.turn_plan);
    const name = value?.text.trim() ?? "";
    if (!value || value.isExpression || !name.endsWith(".json") || plans.has(name)) continue;
    plans.set(name, { node, value, path: under(flow.folder, name) });
  }
  return [...plans.values()];
});
