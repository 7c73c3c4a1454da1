import { examplePair } from "../../../findings/rule";
import { capitalize, quoted } from "../../../findings/wording";
import type { Unreadable } from "../../../source/file";
import { compilePlan, namedPlansOf } from "../../lockstep/plan";
import { holdsPlan, ownPlanName, readPlan, whyKept, whyNotWritable } from "../../lockstep/plan-file";
import { envOf, type Flow } from "../../model";
import { type DataflowRule, inNode } from "../../rule";
import { PLANNED } from "../../rule-examples";

function whyStale(holds: false | Unreadable): string {
  return holds ? `cannot be read (${holds.detail})` : "was compiled from other wiring than this graph has";
}

export const turnPlanStale: DataflowRule = {
  code: "TURN_PLAN_STALE",
  severity: "error",
  needs: "a bridge",
  summary: "The barrier's turn plan does not match the graph",
  why: "The barrier takes the participants and their edges from that file. With a stale one it waits for the wrong messages.",
  remedy: ({ writeTurnPlan }) => `${capitalize(writeTurnPlan)}, and commit the plan with the graph.`,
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
    const [barrier] = flow.barriers;
    const inline = barrier && envOf(barrier, flow.policy.env.turn_plan);
    const plan = (inline ?? namedPlansOf(flow)[0]) && compilePlan(flow);
    if (!plan || !barrier) return;
    const { writeTurnPlan } = flow.setting.commands;
    const inlineHolds = !inline?.text.trim().startsWith("{") || holdsPlan(flow.tree.file.withText(inline.text), plan);
    if (inline && inlineHolds !== true) {
      const detail = `the turn plan that is written out here ${whyStale(inlineHolds)}`;
      const hint = `Name the file ${quoted(ownPlanName(flow))} here, and ${writeTurnPlan}.`;
      yield { ...inNode(barrier, inline.value), detail, hint };
    }
    for (const { node, value, path } of namedPlansOf(flow)) {
      const holds = !flow.setting.files.kind(path) || holdsPlan(readPlan(path, flow), plan);
      if (holds === true || (flow.setting.writesPlan && whyNotWritable(path, flow))) continue;
      // A fix's trial needs to know only that the plan changes, and the other graphs are slow to read.
      const kept = flow.setting.isTrial ? undefined : whyKept(path, flow);
      yield {
        ...inNode(node, value.value),
        details: { plan: value.text },
        detail: kept ? `${quoted(value.text)} ${kept}` : `the turn plan ${quoted(value.text)} ${whyStale(holds)}`,
        hint: kept
          ? `Give this graph a plan of its own, such as ${quoted(ownPlanName(flow))}, and ${writeTurnPlan}.`
          : `${capitalize(writeTurnPlan)}.`,
        followUp: `Then ${writeTurnPlan}, because the turn plan changes.`,
      };
    }
  },
};
