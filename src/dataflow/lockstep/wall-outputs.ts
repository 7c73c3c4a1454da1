import { envOf, type Flow, type FlowNode } from "../model";
import { parseTurnOutputs } from "../remedies/wiring";

/** What a participant sends on its timer, outside any turn, without saying so. It stops at the first such message. */
export function unannouncedWallOutputs(node: FlowNode, { policy }: Flow): string[] {
  const sent = policy.wall_outputs.filter((name) => node.manifest?.outputs.has(name));
  if (sent.length === 0 || !node.inputs.some(({ source }) => source.kind === "timer")) return [];
  const value = envOf(node, policy.env.wall_outputs);
  return value?.isExpression ? [] : sent.filter((name) => !parseTurnOutputs(value?.text ?? "").includes(name));
}
