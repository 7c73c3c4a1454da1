// The manifests that a set of graphs lacks, before their ports have schemas.
import { isPattern } from "../../code/names";
import { names } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import type { Unknown } from "../../project/unknown";
import { codeOfParts } from "../code/code";
import { useOfInput, useOfOutput } from "../code/ports";
import { contractOf } from "../contracts/node-contract";
import type { Flow, FlowNode } from "../model";
import { manifestFor, type Registry, withoutFleetStamp } from "../registry/registry";
import { sourcesFor } from "./source";

export type Side = "inputs" | "outputs";
export const SIDES: readonly Side[] = ["outputs", "inputs"];

/** A node in one of the graphs. */
export interface Use {
  readonly node: FlowNode;
  readonly flow: Flow;
}

/** `unused`: a graph has it, and the code is shown not to. `unwired`: only the code or a contract has it. */
export type PortState = "wired" | "unused" | "unwired";
type Ports = ReadonlyMap<string, PortState>;

export interface Draft extends Record<Side, Ports> {
  readonly id: string;
  readonly source: string;
}

export interface Drafts {
  readonly drafts: readonly Draft[];
  readonly refused: readonly { readonly node: string; readonly reason: string }[];
  /** Every node, by the id of the manifest that it has or would have. */
  readonly uses: ReadonlyMap<string, readonly Use[]>;
}

function commonSource(uses: readonly Use[], root: string): string | Unknown {
  const sources = new Set(uses.flatMap(({ node, flow }) => sourcesFor(node, flow, root)));
  const known = [...sources].filter((source) => typeof source === "string");
  const unknown = [...sources].find((source) => typeof source !== "string");
  if (unknown) return unknown;
  const [only, second] = known;
  return only && !second ? only : { reason: `a manifest has one source, but this id runs ${names(known)}` };
}

function portsOf(uses: readonly Use[]): Record<Side, Ports> {
  const ports = { inputs: new Map<string, PortState>(), outputs: new Map<string, PortState>() };
  for (const { node, flow } of uses) {
    for (const edge of node.inputs)
      ports.inputs.set(edge.port, useOfInput(edge, flow).is === "unused" ? "unused" : "wired");
    for (const output of node.written.outputs.values())
      ports.outputs.set(output.name, useOfOutput(node, output, flow).is === "unused" ? "unused" : "wired");
    for (const side of SIDES) {
      const inCode = codeOfParts(node, flow).flatMap(({ facts }) => facts[side].names.map(({ text }) => text));
      const shown = [...inCode.filter((name) => !isPattern(name)), ...(contractOf(node, flow)?.[side].keys() ?? [])];
      for (const name of shown) if (!ports[side].has(name)) ports[side].set(name, "unwired");
    }
  }
  return ports;
}

/** `camera-a2` shares the manifest of `camera`, when the graphs have that node too and both run the same program. */
function usesByManifest(flows: readonly Flow[], registry: Registry): Map<string, Use[]> {
  const uses = flows.flatMap((flow) => flow.nodes.map((node) => ({ node, flow })));
  const byId = groupBy(uses, ({ node }) => node.id);
  const sources = new Map(Array.from(byId, ([id, each]) => [id, commonSource(each, registry.root)]));
  return groupBy(uses, ({ node: { id } }) => {
    const first = withoutFleetStamp(id);
    return manifestFor(id, registry)?.id ?? (sources.get(first) === sources.get(id) ? first : id);
  });
}

export function draftsFor(flows: readonly Flow[], registry: Registry): Drafts {
  const uses = usesByManifest(flows, registry);
  const drafts: Draft[] = [];
  const refused: { node: string; reason: string }[] = [];
  for (const [id, each] of uses) {
    if (registry.manifests.has(id)) continue;
    const source = commonSource(each, registry.root);
    if (typeof source === "string") drafts.push({ id, source, ...portsOf(each) });
    else refused.push({ node: id, reason: source.reason });
  }
  return { drafts, refused, uses };
}
