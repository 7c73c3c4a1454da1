import { examplePair } from "../../findings/rule";
import { quoted, series } from "../../findings/wording";
import { describeDuty, joinTurn, unmetDuties } from "../lockstep/duties";
import { participantsOf } from "../lockstep/participants";
import { isPort } from "../policy";
import { connectClock } from "../remedies/wiring";
import { type DataflowRule, onNode } from "../rule";
import { clock, LOCKSTEP } from "../rule-examples";

export const clockPathIncomplete: DataflowRule = {
  code: "CLOCK_PATH_INCOMPLETE",
  severity: "error",
  needs: "a bridge",
  summary: "A node that can affect the simulation is not fully in the turn",
  why:
    "The simulator steps only when every node that can reach its command or reset inputs has finished the turn. " +
    "One that runs free makes the result depend on the speed of the machine.",
  remedy:
    "Give a participant one clock input, a `turn_done` output wired to the barrier's `done`, and `AISLE_LOCKSTEP`, " +
    "`AISLE_TURN_NODE` and `AISLE_TURN_OUTPUTS`. A bridge needs the first and the last of these keys; a barrier, `sim_turn`.",
  examples: examplePair(LOCKSTEP, `      done_0: ${clock("budget-guard/turn_done")}\n`, ""),
  *check(flow) {
    const { policy, bridges, barriers } = flow;
    const { sim_turn } = policy.turn;
    for (const node of flow.nodes) {
      if (node.isBarrier && !node.inputs.some(({ port }) => isPort(port, sim_turn))) {
        yield {
          ...onNode(node),
          detail: `the barrier ${quoted(node.id)} lacks the input ${quoted(sim_turn)}, so no turn ever starts`,
          hint: `Add ${quoted(sim_turn)} as a clock input, from the bridge's ${quoted(sim_turn)}.`,
          remedies: () => bridges.slice(0, 2).map((bridge) => connectClock(node, sim_turn, bridge, sim_turn, flow)),
        };
      }
      const unmet = node.isBridge || participantsOf(flow).has(node) ? unmetDuties(node, flow) : [];
      if (unmet.length === 0) continue;
      const needsBarrier = barriers.length === 0 && !node.isBridge;
      const first = needsBarrier ? `Add a node that provides ${quoted(policy.barrier_capability)}. Then give` : "Give";
      const lacks = series(unmet.map((duty) => describeDuty(duty, node, flow)));
      yield {
        ...onNode(node),
        detail: `${quoted(node.id)} ${node.isBridge ? "is a bridge" : "can affect the simulation"}, but lacks ${lacks}`,
        hint: `${first} ${quoted(node.id)} ${lacks}.`,
        remedies: () => joinTurn(node, unmet, flow),
      };
    }
  },
};
