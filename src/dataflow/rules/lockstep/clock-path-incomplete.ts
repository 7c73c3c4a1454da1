import { asCertain, examplePair } from "../../../findings/rule";
import { quoted, series } from "../../../findings/wording";
import { NO_BARRIER } from "../../lockstep/add-clock";
import { describeUnmet, unmetDuties } from "../../lockstep/duties";
import { joinTurn } from "../../lockstep/join";
import { participantsOf } from "../../lockstep/participants";
import { dropIndex, indexedInsteadOf, isWired } from "../../remedies/ports";
import { connectClock } from "../../remedies/wiring";
import { type DataflowRule, onNode } from "../../rule";
import { clock, LOCKSTEP } from "../../rule-examples";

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
      if (node.isBarrier && !isWired(node, sim_turn)) {
        const indexed = indexedInsteadOf(node, sim_turn);
        yield {
          ...onNode(node),
          detail: `the barrier ${quoted(node.id)} has no ${quoted(sim_turn)} input${indexed ? ` (it does not handle ${quoted(indexed.port)})` : ""}, so no turn ever starts`,
          hint: "Add it as a clock input, from the bridge's output of that name.",
          remedies: () =>
            indexed
              ? dropIndex(indexed)
              : bridges.slice(0, 2).map((bridge) => asCertain(connectClock(node, sim_turn, bridge, sim_turn, flow))),
        };
      }
      const unmet = node.isBridge || participantsOf(flow).has(node) ? unmetDuties(node, flow) : [];
      if (unmet.length === 0) continue;
      const what = series(unmet.map((duty) => describeUnmet(duty, node, flow)));
      yield {
        ...onNode(node),
        ...(barriers.length === 0 && { cause: NO_BARRIER }),
        detail: `${quoted(node.id)} ${node.isBridge ? "is a bridge" : "can affect the simulation"}, but ${what}`,
        hint:
          barriers.length === 0
            ? `Add a node that provides ${quoted(policy.barrier_capability)} first.`
            : `Add or correct these, as ${flow.setting.commands.explain("CLOCK_PATH_INCOMPLETE")} shows.`,
        remedies: () => (barriers.length === 0 ? [] : joinTurn(node, unmet, flow)),
      };
    }
  },
};
