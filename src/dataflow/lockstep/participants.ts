// Who takes part in the turn, and which signals each must read.
import { groupByEach, reachable } from "../../graph/digraph";
import { derived, type Edge, type Flow, type FlowNode, isClock, isEpisodic, isUnresolved } from "../model";
import { isMotionPort, isPort } from "../policy";

function feeders(edges: readonly Edge[]): FlowNode[] {
  const feeds = (edge: Edge): edge is Joined =>
    !!edge.from?.manifest && !edge.from.isBridge && !edge.from.isBarrier && !isClock(edge);
  return edges.filter(feeds).map((edge) => edge.from);
}

/**
 * The nodes whose output can reach a bridge's command or reset input. Episodic edges count too: their reader counts
 * messages by the producer's watermark.
 */
export const participantsOf = derived(({ bridges, policy }): ReadonlySet<FlowNode> => {
  const inputs = bridges.flatMap((bridge) => bridge.inputs);
  const commands = inputs.filter(({ port }) => isMotionPort(port, policy) || isPort(port, policy.reset_port));
  return reachable(feeders(commands), (node) => feeders(node.inputs));
});

/** An unresolved source or a missing manifest may hide participants. */
export const mayHaveHiddenParticipants = derived(
  ({ nodes, edges }) => nodes.some((node) => !node.manifest) || edges.some(isUnresolved),
);

/** The edges that carry a participant's end of turn to a barrier, by participant. */
export const doneEdgesOf = derived(
  ({ barriers, policy: { turn } }): ReadonlyMap<FlowNode, Edge[]> =>
    groupByEach(
      barriers.flatMap((barrier) => barrier.inputs),
      ({ from, port, outputName }) => (from && isPort(port, turn.done) && outputName === turn.turn_done ? [from] : []),
    ),
);

export type Joined = Edge & { readonly from: FlowNode };

/** The edges between two of `nodes` that deliver within a turn. */
export function forwardEdges(flow: Flow, nodes: ReadonlySet<FlowNode>): Joined[] {
  return flow.edges.filter(
    (edge): edge is Joined =>
      !!edge.from && nodes.has(edge.from) && nodes.has(edge.to) && !isClock(edge) && !isEpisodic(edge),
  );
}

/** What a clock input must read. */
export interface Signal {
  readonly role: "bridge" | "barrier" | "participant";
  readonly output: string;
}

export function expectedSignal({ to, port }: Edge, { policy: { turn }, bridges }: Flow): Signal | undefined {
  if (to.isBridge) return isPort(port, turn.commit) ? { role: "barrier", output: turn.commit } : undefined;
  if (!to.isBarrier) return { role: "barrier", output: turn.turn };
  if (bridges.length > 1 ? isPort(port, turn.sim_turn) : port === turn.sim_turn)
    return { role: "bridge", output: turn.sim_turn };
  return isPort(port, turn.done) ? { role: "participant", output: turn.turn_done } : undefined;
}

export function mayTakePart(node: FlowNode, flow: Flow): boolean {
  return participantsOf(flow).has(node) || (!node.isBridge && !node.isBarrier && mayHaveHiddenParticipants(flow));
}

export function playsRole(node: FlowNode, role: Signal["role"], flow: Flow): boolean {
  if (role === "participant") return mayTakePart(node, flow);
  return role === "bridge" ? node.isBridge : node.isBarrier;
}
