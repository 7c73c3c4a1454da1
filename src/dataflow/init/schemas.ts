// One schema for each group of ports that edges connect, in any of the graphs.
import { reachable } from "../../graph/digraph";
import { memoize } from "../../source/memo";
import { scalarField } from "../../source/tree";
import { contractOf } from "../contracts/node-contract";
import { typeOf } from "../contracts/port-types";
import { exactTypeOf } from "../messages";
import type { FlowNode } from "../model";
import { withoutIndex } from "../policy";
import type { Registry } from "../registry/registry";
import { TIMER_TYPE } from "../typing/urns";
import { type Drafts, SIDES, type Side } from "./drafts";

const TIMER_SCHEMA = "timer_tick";

export interface PortSchema {
  readonly name: string;
  /** dora's type, where a graph or a contract names one. */
  readonly type: string | undefined;
  /** The one Arrow type that the code sends. */
  readonly arrow: string | undefined;
}

interface Port {
  readonly id: string;
  readonly side: Side;
  readonly name: string;
  readonly links: Port[];
  /** The schema that a manifest already gives it. */
  declared: string | undefined;
  type?: string | undefined;
  /** What the code sends here, in each graph. */
  readonly sent: (string | undefined)[];
  readsTimer?: boolean;
}

type PortAt = (id: string, side: Side, name: string) => Port;

function connectPorts({ drafts, uses }: Drafts, registry: Registry, portAt: PortAt): void {
  const idOf = new Map<FlowNode | undefined, string>();
  for (const [id, each] of uses) for (const { node } of each) idOf.set(node, id);
  for (const [id, each] of uses) {
    for (const { node, flow } of each) {
      for (const output of node.written.outputs.values()) {
        const port = portAt(id, "outputs", output.name);
        port.type ??= typeOf(node, output.part, "output", output.name, flow)?.text;
        port.sent.push(exactTypeOf(output, flow));
      }
      for (const { port: name, input, source, from, output } of node.inputs) {
        const port = portAt(id, "inputs", name);
        port.type ??= typeOf(node, input.part, "input", name, flow)?.text;
        port.declared ??= registry.manifests.get(id)?.inputs.get(withoutIndex(name))?.schema;
        port.readsTimer ||= source.kind === "timer";
        const producer = idOf.get(from);
        if (producer === undefined || !output) continue;
        const sent = portAt(producer, "outputs", output.name);
        sent.links.push(port);
        port.links.push(sent);
      }
    }
  }
  for (const draft of drafts) {
    for (const side of SIDES) {
      const contracts = uses.get(draft.id)?.map(({ node, flow }) => contractOf(node, flow)?.[side]) ?? [];
      const contract = contracts.find(Boolean);
      for (const name of draft[side].keys())
        portAt(draft.id, side, name).type ??= scalarField(contract?.get(name)?.value, "type")?.text;
    }
  }
}

function freeName({ id, name }: Port, taken: Set<string>): string {
  let free = taken.has(name) ? `${id}_${name}` : name;
  for (let number = 2; taken.has(free); number++) free = `${id}_${name}_${number}`;
  taken.add(free);
  return free;
}

function schemaOfGroup(first: Port, group: readonly Port[], taken: Set<string>): PortSchema {
  const declared = group.find((port) => port.declared)?.declared;
  const typed = group.filter((port) => port.type);
  const type = (typed.find(({ side }) => side === "outputs") ?? typed[0])?.type;
  if (!declared && first.readsTimer) return { name: TIMER_SCHEMA, type: TIMER_TYPE, arrow: undefined };
  const sent = new Set(group.flatMap((port) => port.sent));
  return { name: declared ?? type ?? freeName(first, taken), type, arrow: sent.size === 1 ? [...sent][0] : undefined };
}

export function schemasFor(drafts: Drafts, registry: Registry): (id: string, side: Side, name: string) => PortSchema {
  const ports: Record<Side, Port[]> = { inputs: [], outputs: [] };
  const portAt: PortAt = memoize(
    (id: string, side: Side, name: string) => {
      const declared = registry.manifests.get(id)?.[side].get(name)?.schema;
      const port = { id, side, name, links: [], sent: [], declared };
      ports[side].push(port);
      return port;
    },
    (...key) => key,
  );
  connectPorts(drafts, registry, portAt);
  // A name that is in use already may stand for other data.
  const taken = new Set([TIMER_SCHEMA, ...(registry.vocabulary?.entries.keys() ?? [])]);
  const schemas = new Map<Port, PortSchema>();
  // Outputs first, since data is named after what sends it.
  for (const first of [...ports.outputs, ...ports.inputs]) {
    if (schemas.has(first)) continue;
    const group = [...reachable([first], ({ links }) => links)];
    const schema = schemaOfGroup(first, group, taken);
    for (const port of group) schemas.set(port, schema);
  }
  return (id, side, name) => schemas.get(portAt(id, side, name)) as PortSchema;
}
