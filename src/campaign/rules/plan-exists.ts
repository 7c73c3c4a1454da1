import { describe } from "../../findings/wording";
import { slot } from "../fields";
import type { CampaignRule } from "../rule";
import { examples } from "../rule-examples";

export const planExists: CampaignRule = {
  code: "CR019",
  severity: "error",
  summary: "The plan file does not exist",
  why: "The dispatcher would fail on opening it. This is checked only with `--require-existing-plan`, because a plan is often written later.",
  remedy: "Write the plan, or correct `plan_path`, which starts at the root.",
  examples: { ...examples("flaky_tests.md", "unwritten.md"), setup: { requireExistingPlan: true } },
  *check({ tree, setting }) {
    if (!setting.planExists) return;
    const { text, value, at } = slot(tree, "plan_path");
    const detail = `\`plan_path\` is ${describe(value)}, which is not a file inside the root`;
    const hint =
      "Write the plan, or correct its path. That starts at the root or, without one, at the working directory.";
    yield ["plan_path", text && setting.planExists(text) ? "the plan exists" : { at, detail, hint }];
  },
};
