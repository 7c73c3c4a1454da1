// Which of the barrier's ports should read each participant that has no `done` edge yet.
import { nearNames } from "../../findings/near-names";
import { derived, type Edge, type Flow, type FlowNode } from "../model";
import { isPort } from "../policy";
import { freeIndexedPorts } from "../remedies/ports";
import { doneEdgesOf, participantsOf } from "./participants";

/** Of two ports that read one node, the spare is the one where `node` restores the order of ids, or else of nodes. */
function doubledPort(node: FlowNode, row: readonly Edge[], flow: Flow): Edge | undefined {
  const twins = [...doneEdgesOf(flow).values()].find((edges) => edges.length > 1)?.slice(0, 2) ?? [];
  const restoresOrder = (edge: Edge, rank: (each: FlowNode) => string | number): boolean => {
    const ranks = row.map((each) => rank(each === edge ? node : (each.from ?? node)));
    return ranks.every((value, index) => index === 0 || value > (ranks[index - 1] ?? value));
  };
  return (
    twins.find((edge) => restoresOrder(edge, (each) => each.id)) ??
    twins.find((edge) => restoresOrder(edge, (each) => each.written.at.start)) ??
    twins[1]
  );
}

/**
 * An edge to repoint, or the name of a new port. `done` ports are interchangeable, so any pairing is right; making
 * it once, here, lets the fixes of several participants go together.
 */
export const donePortsOf = derived((flow): ReadonlyMap<FlowNode, Edge | string> => {
  const { done, turn_done } = flow.policy.turn;
  const [barrier] = flow.barriers;
  const ports = new Map<FlowNode, Edge | string>();
  if (!barrier) return ports;
  const unwired = new Map(
    [...participantsOf(flow)].flatMap((node) => (doneEdgesOf(flow).has(node) ? [] : [[node.id, node]])),
  );
  const row = barrier.inputs.filter(({ port }) => isPort(port, done));
  // While a node's id or a port's name is wrong, what looks spare or free may be meant for that.
  const [idsAreSound, portsAreSound] = [
    flow.nodes.every((node) => node.manifest),
    barrier.inputs.every((edge) => edge.declaration),
  ];
  const spares: Edge[] = [];
  for (const edge of row) {
    const { source, from, outputName } = edge;
    if (from && outputName === turn_done && !from.isBridge && !from.isBarrier) continue;
    const meant = unwired.get(from?.id ?? (source.kind === "output" ? (nearNames(source.node, unwired)[0] ?? "") : ""));
    if (meant && !ports.has(meant)) ports.set(meant, edge);
    else if (from ?? idsAreSound) spares.push(edge);
  }
  const waiting = [...unwired.values()].filter((node) => !ports.has(node)).sort((a, b) => (a.id < b.id ? -1 : 1));
  const free = freeIndexedPorts(barrier, done);
  for (const [index, node] of waiting.entries()) {
    const spare = spares[index] ?? (index === spares.length ? doubledPort(node, row, flow) : undefined);
    if (spare ?? portsAreSound) ports.set(node, spare ?? free.next().value);
  }
  return ports;
});

export const meantForDonePort = derived(
  (flow) => new Map(Array.from(donePortsOf(flow), ([node, port]) => [port, node])),
);
