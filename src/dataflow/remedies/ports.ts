// What a port that the manifest lacks was meant to be.
import { nearNames } from "../../findings/near-names";
import { respelling, respellings } from "../../findings/respelling";
import { asSuggestion, type Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { memoize } from "../../source/memo";
import { removeItems, rewrite } from "../../source/restyle";
import { field } from "../../source/tree";
import type { Output } from "../dora/written-node";
import { type Edge, type Flow, type FlowNode, schemaOn } from "../model";
import { isPort, withoutIndex } from "../policy";
import type { Manifest } from "../registry/manifest";
import { MOST_CANDIDATES } from "./feeds";
import { readersOf } from "./sources";
import { editTurnOutputs, meantOutputs } from "./wiring";

const wiredPorts = memoize(({ inputs }: FlowNode) => new Set(inputs.map((edge) => edge.port)));

export function isWired(node: FlowNode, port: string): boolean {
  return wiredPorts(node).has(port);
}

export function* freeIndexedPorts(node: FlowNode, name: string): Generator<string, never> {
  for (let index = 0; ; index++) if (!isWired(node, `${name}_${index}`)) yield `${name}_${index}`;
}

function nearPorts({ port, to }: Edge, { inputs }: Manifest): string[] {
  const near = (name: string): string[] => (inputs.has(name) ? [name] : nearNames(name, inputs));
  const index = /\d+/.exec(port)?.[0];
  const bare = index ? near(port.replace(/\d+/, "").replace(/^[-_]|[-_]$/, "")) : [];
  const isIndexed = (name: string): boolean => isWired(to, `${name}_0`) || isWired(to, `${name}_1`);
  const kept = bare.filter((name) => isIndexed(name) || isWired(to, name) || port.endsWith(`_${index}`));
  if (kept.length > 0) return kept.map((name) => `${name}_${index}`);
  const whole = near(port).length > 0 ? near(port) : near(port.replace(/_[^_]?$/, "")).filter(isIndexed);
  return whole.map((name) => (isIndexed(name) ? freeIndexedPorts(to, name).next().value : name));
}

export function unknownInputRemedies(edge: Edge, manifest: Manifest): Remedy[] {
  const isFree = (port: string): boolean => !isWired(edge.to, port);
  const near = nearPorts(edge, manifest).filter(isFree);
  // The ports `done_N` are interchangeable, and a port that is named after its source needs no other evidence.
  const isEvident = (port: string): boolean =>
    port === edge.outputName || (edge.to.isBarrier && withoutIndex(port) !== port);
  if (near.length > 0) return respellings(edge.input.key, near, near.every(isEvident) ? "certain" : "declared");
  if (manifest.inputs.has(edge.outputName) && isFree(edge.outputName))
    return respellings(edge.input.key, [edge.outputName], "certain");
  const fitting = [...manifest.inputs].flatMap(([port, { schema }]) => (schema === schemaOn(edge) ? port : []));
  return respellings(edge.input.key, fitting.filter(isFree).slice(0, MOST_CANDIDATES)).map(asSuggestion);
}

/** Changes an output's name in its list, in the lockstep env and in its readers. */
export function outputRenaming(node: FlowNode, output: Output, name: string, flow: Flow): Remedy {
  // Several readers share one source where a module passes it on.
  const sources = new Set(readersOf(node, output.address, flow).map(({ sourceAt }) => sourceAt));
  const remedy = respelling(output.at, name, "declared", "output");
  const edits = [
    ...remedy.edits,
    ...editTurnOutputs(node, flow, (announced) => announced.map((each) => (each === output.name ? name : each))),
    ...[...sources].flatMap((at) =>
      at?.text.endsWith(`/${output.name}`) ? [rewrite(at, at.text.slice(0, -output.name.length) + name)] : [],
    ),
  ];
  return { ...remedy, edits };
}

export function undeclaredOutputRemedies(node: FlowNode, output: Output, flow: Flow): Remedy[] {
  const readers = readersOf(node, output.address, flow);
  const { names, isWanted } = meantOutputs(node, output, flow);
  const renamings = names.map(
    (name): Remedy => ({
      ...outputRenaming(node, output, name, flow),
      corrects: [output.name, name],
      evidence: isWanted ? "certain" : "declared",
      uncovers: true,
    }),
  );
  const list = field(output.part.tree, "outputs");
  if (renamings.length > 0 || readers.length > 0 || list?.kind !== "list") return renamings;
  const edits = [
    ...removeItems(list, [output.at]),
    ...editTurnOutputs(node, flow, (announced) => announced.filter((each) => each !== output.name)),
  ];
  return [{ title: `remove ${quoted(output.name)}, which no node reads, from \`outputs\``, edits }];
}

/** An input such as `turn_1`, where the node's code tests for `turn` and the graph has no such input. */
export function indexedInsteadOf(node: FlowNode, port: string): Edge | undefined {
  return isWired(node, port) ? undefined : node.inputs.find((edge) => isPort(edge.port, port));
}

export function dropIndex({ input, port }: Edge): Remedy[] {
  return respellings(input.key, [withoutIndex(port)], "certain");
}
