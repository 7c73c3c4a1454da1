// Gives a graph that has a bridge and no barrier its whole clock, in one change.
import type { Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import type { Edit } from "../../source/edits";
import { addMappingItem, type Field } from "../../source/restyle";
import { field } from "../../source/tree";
import { spellTimer } from "../dora/sources";
import { type Flow, type FlowNode, isClock } from "../model";
import type { Manifest } from "../registry/manifest";
import { providersOf } from "../remedies/alternatives";
import { isTickSchema, MOST_CANDIDATES } from "../remedies/feeds";
import { pathFor } from "../remedies/rename";
import { addClockInput, clockInput, spellSource } from "../remedies/wiring";
import { clockPortOf, unmetDuties } from "./duties";
import { outputAndEnvSteps } from "./join";
import { participantsOf } from "./participants";
import { ownPlanName } from "./plan-file";

/** The `cause` of each fault that comes from having no barrier. */
export const NO_BARRIER = "no barrier";

function barrierNode(manifest: Manifest, bridge: FlowNode, flow: Flow): Field[] {
  const { turn, env } = flow.policy;
  const from = (node: FlowNode, output: string) => clockInput(spellSource(node, output, bridge.scope), flow);
  // The barrier's watchdog runs on its timer.
  const timers = [...manifest.inputs].flatMap(([port, { schema, rate_hz, is_clock }]): Field[] =>
    rate_hz && !is_clock && isTickSchema(schema, flow) ? [[port, spellTimer(rate_hz, undefined, flow.dora)]] : [],
  );
  const done = [...participantsOf(flow)]
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .map((node, index): Field => [`${turn.done}_${index}`, from(node, turn.turn_done)]);
  return [
    ["id", manifest.id],
    ["path", pathFor(manifest, bridge, flow)],
    ["env", { fields: [[env.turn_plan, ownPlanName(flow)]] }],
    ["inputs", { fields: [...timers, [turn.sim_turn, from(bridge, turn.sim_turn)], ...done] }],
    ["outputs", [turn.turn, turn.commit]],
  ];
}

function joining(node: FlowNode, barrier: Manifest, flow: Flow): Edit[] {
  const { turn } = flow.policy;
  const [port, reads, sends] = node.isBridge
    ? [turn.commit, turn.commit, turn.sim_turn]
    : [clockPortOf(node, flow), turn.turn, turn.turn_done];
  const clock = node.inputs.some(isClock) ? [] : [addClockInput(node, port, `${barrier.id}/${reads}`, flow)];
  return [...clock, ...outputAndEnvSteps(node, sends, unmetDuties(node, flow), flow)].flatMap((step) => step.edits);
}

export function addClock(flow: Flow): Remedy[] {
  const [bridge, secondBridge] = flow.bridges;
  const list = field(flow.tree, "nodes");
  if (!bridge || secondBridge || bridge.scope.use || list?.kind !== "list") return [];
  const barriers = providersOf(flow.policy.barrier_capability, flow).slice(0, MOST_CANDIDATES);
  return barriers.map((barrier) => ({
    title: `add ${quoted(barrier.id)} with its turn and done edges, their queues and the lockstep env; then ${flow.setting.commands.writeTurnPlan}`,
    label: "add the clock",
    evidence: barriers.length > 1 ? undefined : "certain",
    edits: [
      ...[bridge, ...participantsOf(flow)].flatMap((node) => joining(node, barrier, flow)),
      addMappingItem(list, barrierNode(barrier, bridge, flow)),
    ],
  }));
}
