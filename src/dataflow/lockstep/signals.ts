import type { Edge, Flow, FlowNode } from "../model";
import { isPort } from "../policy";
import { mayHaveHiddenParticipants, participantsOf } from "./participants";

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
