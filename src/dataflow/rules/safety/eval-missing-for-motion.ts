import { quoted } from "../../../findings/wording";
import { partAt } from "../../../source/data";
import { replacements } from "../../remedies/replacement";
import { type DataflowRule, onNode, vettedNodes } from "../../rule";
import { examplesIn } from "../../rule-examples";

export const evalMissingForMotion: DataflowRule = {
  code: "EVAL_MISSING_FOR_MOTION",
  severity: "error",
  needs: "manifests",
  summary: "A node that moves the robot has no evalcard",
  why: "Nobody has measured how it behaves, and it commands hardware.",
  remedy: "Run the node's evaluation and record it under `eval` in its manifest, or use a node that has one.",
  examples: examplesIn("flawed", "nodes:\n  - id: sound-node\n", "sound-node", "untested-arm"),
  *check(flow) {
    for (const node of vettedNodes(flow)) {
      if (node.manifest.safety_class !== "motion" || node.manifest.eval) continue;
      yield {
        ...onNode(node),
        severity: flow.setting.allowUnproven ? "warning" : "error",
        detail: `${quoted(node.id)} is a motion node, and its \`eval\` is null`,
        hint: "Run its evaluation, and record `suite`, `pass_rate` and `last_run` under `eval` in its manifest.",
        related: [{ message: "no evalcard", at: partAt(node.manifest.tree, ["eval"]) }],
        remedies: () => replacements(node, flow),
      };
    }
  },
};
