import { examplePair } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { Unreadable } from "../../source/file";
import { parseJsonOnDemand } from "../../source/json-on-demand";
import { DEFAULT_MAX_SIZE } from "../../source/limits";
import { canonicalPlan, compilePlan, holdsOtherData, namedPlansOf } from "../lockstep/plan";
import { envOf, type Flow } from "../model";
import { type DataflowRule, inNode } from "../rule";
import { PLANNED } from "../rule-examples";

function whyStale(path: string, plan: string, { setting }: Flow): string | undefined {
  const file = setting.files.read(path, { maxSize: Math.max(DEFAULT_MAX_SIZE, 4 * plan.length) });
  if (!(file instanceof Unreadable) && file.text.trimEnd() === plan) return undefined;
  const tree = file instanceof Unreadable ? file : parseJsonOnDemand(file);
  if (tree instanceof Unreadable) return `cannot be read (${tree.detail})`;
  return canonicalPlan(tree) === plan ? undefined : "was compiled from other wiring than this graph has";
}

export const turnPlanStale: DataflowRule = {
  code: "TURN_PLAN_STALE",
  severity: "error",
  needs: "a bridge",
  summary: "The barrier's turn plan does not match the graph",
  why: "The barrier takes the participants and their edges from that file. With a stale one it waits for the wrong messages.",
  remedy: "Run `graphvet validate --write-turn-plan` on the graph, and commit the plan with it.",
  examples: examplePair(PLANNED, "done_0", "done_1"),
  *check(flow: Flow) {
    const key = flow.policy.env.turn_plan;
    for (const [value, node] of new Map(flow.nodes.map((each) => [envOf(each, key), each]))) {
      if (!value?.isExpression) continue;
      const detail = `${quoted(key)} is an expression, so the graph does not attest its plan`;
      yield { ...inNode(node, value.value), detail, hint: "Write the plan's path out, from the graph's folder." };
    }
  },
  *checkIfValid(flow) {
    for (const { node, value, path } of namedPlansOf(flow)) {
      if (!flow.setting.files.kind(path)) continue;
      const plan = compilePlan(flow);
      const why = plan
        ? whyStale(path, plan, flow)
        : "cannot describe this graph: a plan has one bridge and one barrier";
      if (!why) continue;
      if (holdsOtherData(path, flow)) {
        const hint = "Name a file of its own for the plan, such as `turn_plans/<graph>.json`.";
        yield { ...inNode(node, value.value), detail: `${quoted(value.text)} holds other data than a turn plan`, hint };
        continue;
      }
      yield {
        ...inNode(node, value.value),
        detail: `the turn plan ${quoted(value.text)} ${why}`,
        hint: plan
          ? "Run `validate --write-turn-plan` on this graph."
          : "Give each bridge a graph of its own, with one barrier.",
        followUp: plan && "Then run `validate --write-turn-plan`, because the turn plan changes.",
      };
    }
  },
};
