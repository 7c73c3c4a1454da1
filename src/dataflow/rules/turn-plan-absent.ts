import { examplePair } from "../../findings/rule";
import { count, quoted } from "../../findings/wording";
import type { FlowFault } from "../dora/notes";
import { compilePlan, namedPlansOf, writablePath } from "../lockstep/plan";
import type { Flow } from "../model";
import { type DataflowRule, inNode } from "../rule";
import { PLANNED } from "../rule-examples";

function* obstaclesToWriting(flow: Flow): Iterable<FlowFault> {
  const { tree, bridges, barriers, policy } = flow;
  const whole = { subject: { node: tree.file.name }, at: tree.file.top };
  if (!compilePlan(flow)) {
    const detail = `a turn plan is for one bridge and one barrier, but the graph has ${count(bridges.length, "bridge")} and ${count(barriers.length, "barrier")}`;
    yield {
      ...whole,
      detail,
      hint: "Give the graph exactly one of each, and validate it with the registry that has their manifests.",
    };
  } else if (namedPlansOf(flow).length === 0) {
    const hint = `Set ${quoted(policy.env.turn_plan)} on ${quoted(barriers[0]?.id ?? "")} to a \`.json\` path, from the graph's folder.`;
    yield { ...whole, detail: "the graph names no turn plan to write", hint };
  }
  for (const { node, value, path } of namedPlansOf(flow)) {
    if (writablePath(path, flow)) continue;
    const detail = `${quoted(value.text)} is not written: a plan lies inside the root and outside \`registry/\`, and replaces only a plan`;
    yield {
      ...inNode(node, value.value),
      detail,
      hint: "Name a file inside the root, such as `turn_plans/<graph>.json`.",
    };
  }
}

export const turnPlanAbsent: DataflowRule = {
  code: "TURN_PLAN_ABSENT",
  severity: "warning",
  needs: "nothing",
  summary: "The turn plan that the graph names does not exist",
  why:
    "That is normal for a copy that is staged elsewhere, but the barrier cannot start without its plan. It is an " +
    "error when `--write-turn-plan` has no plan to write, or no place inside the root for it.",
  remedy: "Name a `.json` file in the barrier's `AISLE_TURN_PLAN`, and run `graphvet validate --write-turn-plan`.",
  examples: examplePair(PLANNED, "guard_only.json", "unwritten.json"),
  *check(flow) {
    if (flow.setting.writesPlan && !flow.setting.registry?.faults.length) {
      for (const fault of obstaclesToWriting(flow)) yield { ...fault, severity: "error" };
      return;
    }
    for (const { node, value, path } of flow.bridges.length > 0 ? namedPlansOf(flow) : []) {
      if (flow.setting.files.kind(path)) continue;
      const hint = "Run `validate --write-turn-plan` on this graph, unless it is a staged copy.";
      yield {
        ...inNode(node, value.value),
        detail: `there is no turn plan ${quoted(value.text)} beside this graph`,
        hint,
      };
    }
  },
};
