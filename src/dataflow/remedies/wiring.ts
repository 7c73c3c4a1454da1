// Edits that change a graph's wiring, each keeping the lockstep env in step with it.
import { nearNames } from "../../findings/near-names";
import type { Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import type { Edit } from "../../source/edits";
import { addItemsUnder, type Field, type Literal, rewrite, setFieldsUnder } from "../../source/restyle";
import { type Mapping, numberOf } from "../../source/tree";
import type { EnvValue } from "../dora/env";
import type { Scope } from "../dora/expand";
import type { Output } from "../dora/written-node";
import { derived, type Edge, type Flow, type FlowNode, isClock, ownEnvOf } from "../model";

const DEFAULT_CLOCK_QUEUE = 4;

/** The mapping that holds a node's `inputs` and `outputs`. */
export function portsMapping({ written }: FlowNode): Mapping {
  return written.parts[0]?.tree ?? written.tree;
}

export function addressOf({ written }: FlowNode, output: string): string {
  return written.outputs.has(output) ? output : (written.parts[0]?.prefix ?? "") + output;
}

export function lists(node: FlowNode, output: string): boolean {
  return node.written.outputs.has(addressOf(node, output));
}

/** The manifest's outputs that the node does not list, though its env announces them or another node reads them. */
function wantedOutputs(node: FlowNode, flow: Flow): string[] {
  const announced = announcedIn(ownEnvOf(node, flow.policy.env.turn_outputs));
  const wanted = new Set([...announced, ...node.readers.map((edge) => edge.outputName)]);
  return [...wanted].filter((name) => node.manifest?.outputs.has(name) && !lists(node, name));
}

function unknownOutputs({ manifest, written }: FlowNode): Output[] {
  return manifest ? [...written.outputs.values()].filter(({ name }) => !manifest.outputs.has(name)) : [];
}

/** What an output that the manifest lacks may stand for, and whether the rest of the graph asks for that name. */
export function meantOutputs(node: FlowNode, output: Output, flow: Flow): { names: string[]; isWanted: boolean } {
  const known = node.manifest?.outputs;
  if (!known || node.written.outputs.size > 2 * known.size + 2) return { names: [], isWanted: false };
  const wanted = wantedOutputs(node, flow);
  const near = nearNames(output.name, known).filter((name) => !lists(node, name));
  const names = near.length === 0 && wanted.length === 1 && unknownOutputs(node).length === 1 ? wanted : near;
  return { names, isWanted: names.every((name) => wanted.includes(name)) };
}

/** Until that is fixed, an output that seems to be missing from the list may be the one with the wrong name. */
export function hasMisnamedOutput(node: FlowNode, flow: Flow): boolean {
  return unknownOutputs(node).some((output) => meantOutputs(node, output, flow).names.length > 0);
}

/** An id as the nodes of a scope write it. */
export function localId(id: string, scope: Scope): string {
  return id.startsWith(scope.prefix) ? id.slice(scope.prefix.length) : id;
}

export function spellSource(producer: FlowNode, output: string, scope: Scope): string {
  return `${localId(producer.id, scope)}/${addressOf(producer, output)}`;
}

/** The outputs that a variable of the lockstep env lists. */
export const announcedIn = (value: EnvValue | undefined): string[] => value?.text.split(",").filter(Boolean) ?? [];

/** Changes the outputs that a node's own env announces, where it announces any. */
export function editTurnOutputs(node: FlowNode, flow: Flow, change: (announced: string[]) => string[]): Edit[] {
  const announced = ownEnvOf(node, flow.policy.env.turn_outputs);
  if (announced?.value.kind !== "scalar" || announced.isExpression) return [];
  const text = [...new Set(change(announcedIn(announced)))].join(",");
  return text === announced.text ? [] : [rewrite(announced.value, text)];
}

/** Lists those of the outputs that the node does not list yet. */
export function listOutputs(node: FlowNode, outputs: readonly string[], flow: Flow): Edit[] {
  const added = [...new Set(outputs)].filter((output) => !lists(node, output));
  if (added.length === 0) return [];
  return [
    ...addItemsUnder(portsMapping(node), "outputs", added),
    ...editTurnOutputs(node, flow, (old) => [...old, ...added]),
  ];
}

export function rewriteSource(edge: Edge, text: string): Remedy {
  const edits = edge.sourceAt ? [rewrite(edge.sourceAt, text)] : [];
  return { title: `read ${quoted(edge.port)} from ${quoted(text)}`, edits };
}

export function rewire(edge: Edge, producer: FlowNode, output: string, flow: Flow): Remedy {
  const { title, edits } = rewriteSource(edge, spellSource(producer, output, edge.sourceScope));
  const listing = listOutputs(producer, [output], flow);
  return { title: listing.length > 0 ? `${title}, and list that output` : title, edits: [...edits, ...listing] };
}

/** How this graph writes its clock inputs. */
export const clockStyleOf = derived(({ edges }) => {
  const model = edges.find((edge) => isClock(edge) && (numberOf(edge.queueSize) ?? 0) > 0);
  const value = model?.input.value;
  return { size: numberOf(model?.queueSize) ?? DEFAULT_CLOCK_QUEUE, flow: value?.kind !== "mapping" || value.flow };
});

export function clockInput(source: string, flow: Flow): Literal {
  const style = clockStyleOf(flow);
  return {
    flow: style.flow,
    fields: [
      ["source", source],
      ["queue_size", style.size],
      ["queue_policy", "backpressure"],
    ],
  };
}

export function addInputs(node: FlowNode, inputs: Field[]): Edit[] {
  return setFieldsUnder(portsMapping(node), "inputs", inputs);
}

export function addInput(node: FlowNode, port: string, source: string): Remedy {
  return { title: `read ${quoted(port)} from ${quoted(source)}`, edits: addInputs(node, [[port, source]]) };
}

/** Adds an input that reads the producer's output of the same name, and lists that output. */
export function connectInput(node: FlowNode, port: string, producer: FlowNode, flow: Flow): Remedy {
  const { title, edits } = addInput(node, port, spellSource(producer, port, node.scope));
  return { title, edits: [...edits, ...listOutputs(producer, [port], flow)] };
}

export function addClockInput(node: FlowNode, port: string, source: string, flow: Flow): Remedy {
  const title = `add the clock input ${quoted(port)} to ${quoted(node.id)}, from ${quoted(source)}`;
  return { title, edits: addInputs(node, [[port, clockInput(source, flow)]]) };
}

export function connectClock(node: FlowNode, port: string, producer: FlowNode, output: string, flow: Flow): Remedy {
  const { title, edits } = addClockInput(node, port, spellSource(producer, output, node.scope), flow);
  return { title, edits: [...edits, ...listOutputs(producer, [output], flow)] };
}

/** Changes an id wherever the graph uses it. `outputFor` may also move a reader to another output. */
export function renameNode(node: FlowNode, id: string, flow: Flow, outputFor = (address: string) => address): Edit[] {
  const { idScalar } = node.written;
  if (!idScalar) return [];
  const readers = node.readers.flatMap(({ source, sourceAt, sourceScope }) => {
    const namesNode = source.kind === "output" && sourceAt?.text.startsWith(`${localId(node.id, sourceScope)}/`);
    return namesNode && sourceAt ? [rewrite(sourceAt, `${localId(id, sourceScope)}/${outputFor(source.address)}`)] : [];
  });
  const announced = ownEnvOf(node, flow.policy.env.turn_node);
  const env = announced?.value.kind === "scalar" && announced.text === node.id ? [rewrite(announced.value, id)] : [];
  return [rewrite(idScalar, localId(id, node.scope)), ...readers, ...env];
}
