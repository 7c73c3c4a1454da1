import { examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { isTruthy } from "../../dora/env";
import { declarationsOf } from "../../model";
import { type DataflowRule, inNode } from "../../rule";
import { CAMERA } from "../../rule-examples";

export const bringupEnvForbidden: DataflowRule = {
  code: "BRINGUP_ENV_FORBIDDEN",
  severity: "error",
  needs: "registry mode",
  summary: "A graph turns on the bring-up switch",
  why: "`AISLE_STEP_WITHOUT_RESET` lets the simulation run before its first reset, so an episode no longer starts from a known state.",
  remedy: "Remove the variable from the graph.",
  examples: examplePair(CAMERA, "nodes:", "env: {AISLE_STEP_WITHOUT_RESET: 1}\nnodes:"),
  *check({ nodes, policy }) {
    for (const { value, node } of declarationsOf(policy.env.bringup, nodes)) {
      if (!value.isExpression && !isTruthy(value)) continue;
      yield {
        ...inNode(node, value.key),
        detail: `${quoted(policy.env.bringup)} ${value.isExpression ? "is an expression, so it may be" : "is"} on: the simulation could step before its first reset`,
        hint: `Remove ${quoted(policy.env.bringup)} from this \`env\`.`,
      };
    }
  },
};
