// What a node must have to take part in the turn.
import { names, quoted } from "../../findings/wording";
import { isTruthy, shownValue } from "../dora/env";
import { envOf, type Flow, type FlowNode, isClock } from "../model";
import { announcedIn, lists } from "../remedies/wiring";
import { doneEdgesOf } from "./participants";

export type Duty = "clock" | "turn_done" | "done" | "lockstep" | "turn_node" | "turn_outputs";

function announcesOutputs(node: FlowNode, flow: Flow): boolean {
  const value = envOf(node, flow.policy.env.turn_outputs);
  const { outputs } = node.written;
  const announced = new Set(announcedIn(value));
  return !!value && announced.size === outputs.size && [...announced].every((name) => outputs.has(name));
}

export function unmetDuties(node: FlowNode, flow: Flow): Duty[] {
  const { env, turn } = flow.policy;
  const unmet: Duty[] = [];
  if (!node.isBridge) {
    const [only, second] = node.inputs.filter(isClock);
    // The node's code tests for the exact name, so `turn_1` does not count.
    if (!only || second || !node.manifest?.inputs.has(only.port)) unmet.push("clock");
    if (!lists(node, turn.turn_done) || !node.manifest?.outputs.has(turn.turn_done)) unmet.push("turn_done");
    if (!doneEdgesOf(flow).has(node)) unmet.push("done");
    if (envOf(node, env.turn_node)?.text !== node.id) unmet.push("turn_node");
  }
  if (!isTruthy(envOf(node, env.lockstep))) unmet.push("lockstep");
  if (!announcesOutputs(node, flow)) unmet.push("turn_outputs");
  return node.written.outputsAreKnown ? unmet : unmet.filter((duty) => duty !== "turn_done" && duty !== "turn_outputs");
}

export function clockPortOf({ manifest }: FlowNode, { policy }: Flow): string {
  return [...(manifest?.inputs ?? [])].find(([, { is_clock }]) => is_clock)?.[0] ?? policy.turn.turn;
}

/** As in "the node …". */
export function describeUnmet(duty: Duty, node: FlowNode, flow: Flow): string {
  const { env, turn } = flow.policy;
  if (duty === "clock") {
    const [only, ...more] = node.inputs.filter(isClock);
    if (more.length > 0) return `has ${more.length + 1} clock inputs where it takes one`;
    return `has no ${quoted(clockPortOf(node, flow))} input${only ? ` (it does not handle ${quoted(only.port)})` : ""}`;
  }
  if (duty === "done") return `has no edge from its ${quoted(turn.turn_done)} to a barrier's ${quoted(turn.done)}`;
  if (duty === "turn_done") {
    const isDeclared = node.manifest?.outputs.has(turn.turn_done);
    return isDeclared ? `does not list ${quoted(turn.turn_done)}` : `has no ${quoted(turn.turn_done)} in its manifest`;
  }
  const value = envOf(node, env[duty]);
  if (!value) return `does not set ${quoted(env[duty])}`;
  const wanted = {
    lockstep: "`1`",
    turn_node: "its id",
    turn_outputs: `its outputs (${names(node.written.outputs.keys())})`,
  };
  return `sets ${quoted(env[duty])} to ${shownValue(value)}${value.isExpression ? ", which the graph does not attest," : ""} and not to ${wanted[duty]}`;
}

/** What a participant sends on its timer, outside any turn, without saying so. It stops at the first such message. */
export function unannouncedWallOutputs(node: FlowNode, { policy }: Flow): string[] {
  const sent = policy.wall_outputs.filter((name) => node.manifest?.outputs.has(name));
  if (sent.length === 0 || !node.inputs.some(({ source }) => source.kind === "timer")) return [];
  const value = envOf(node, policy.env.wall_outputs);
  return value?.isExpression ? [] : sent.filter((name) => !announcedIn(value).includes(name));
}
