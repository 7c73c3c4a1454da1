import { examplePair } from "../../../findings/rule";
import { count, quoted } from "../../../findings/wording";
import { namedPlansOf } from "../../lockstep/plan";
import { ownPlanName, whyNotWritable } from "../../lockstep/plan-file";
import { envOf, type Flow } from "../../model";
import { type DataflowRule, type FlowFault, inNode, onNode } from "../../rule";
import { PLANNED } from "../../rule-examples";

function wrongCount({ tree, bridges, barriers }: Flow): FlowFault {
  const extra = barriers[1] ?? bridges[1];
  return {
    ...(extra ? onNode(extra) : { subject: { node: tree.file.name }, at: tree.file.top }),
    severity: "error",
    detail: `a turn plan is for one bridge and one barrier, but the graph has ${count(bridges.length, "bridge")} and ${count(barriers.length, "barrier")}`,
    hint: "Give the graph exactly one of each, and validate it with the registry that has their manifests.",
  };
}

export const turnPlanAbsent: DataflowRule = {
  code: "TURN_PLAN_ABSENT",
  severity: "warning",
  summary: "The barrier has no turn plan, or none can be made",
  why:
    "The barrier exits without its plan. A missing file is normal for a copy that is staged elsewhere, so it is a " +
    "warning. It is an error when the graph names a plan and lacks exactly one bridge and one barrier, or when " +
    "`--write-turn-plan` cannot write: a plan replaces only an empty file or a plan that no other graph needs.",
  remedy: ({ writeTurnPlan }) => `Name a \`.json\` file in the barrier's \`AISLE_TURN_PLAN\`, and ${writeTurnPlan}.`,
  examples: examplePair(PLANNED, "guard_only.json", "unwritten.json"),
  mayReportErrors: () => true,
  check: () => [],
  *checkIfValid(flow) {
    const { setting, policy, barriers } = flow;
    if (!setting.registry && !setting.writesPlan) return;
    const named = namedPlansOf(flow);
    if ((flow.bridges.length !== 1 || barriers.length !== 1) && (setting.writesPlan || named.length > 0))
      return yield wrongCount(flow);
    // `--strict` makes the warnings errors, which must not keep the graph's other faults from being fixed.
    const followUp = setting.filter.strict && !setting.writesPlan ? "Then give the barrier its turn plan." : undefined;
    for (const barrier of flow.bridges.length > 0 ? barriers : []) {
      const value = envOf(barrier, policy.env.turn_plan)?.text.trim() ?? "";
      if (value.endsWith(".json") || (value.startsWith("{") && !setting.writesPlan)) continue;
      yield {
        ...onNode(barrier),
        followUp,
        severity: setting.writesPlan ? "error" : "warning",
        detail: `${quoted(barrier.id)} names no \`.json\` turn plan in ${quoted(policy.env.turn_plan)}, and exits without one`,
        hint: `Set ${quoted(`${policy.env.turn_plan}: ${ownPlanName(flow)}`)} in its \`env\`, and ${setting.commands.writeTurnPlan}.`,
      };
    }
    for (const { node, value, path } of named) {
      const place = inNode(node, value.value);
      const why = setting.writesPlan && whyNotWritable(path, flow);
      if (why) {
        const hint = `Give this graph a plan of its own, such as ${quoted(ownPlanName(flow))}.`;
        yield { ...place, severity: "error", detail: `${quoted(value.text)} ${why}, so it is not written`, hint };
      } else if (!setting.writesPlan && !setting.files.kind(path)) {
        const hint = `Unless this graph is a staged copy, ${setting.commands.writeTurnPlan}.`;
        yield { ...place, detail: `there is no turn plan ${quoted(value.text)} beside this graph`, followUp, hint };
      }
    }
  },
};
