import { quoted } from "../../../findings/wording";
import { partAt } from "../../../source/data";
import { vettedFileOf } from "../../programs";
import { distributionOf } from "../../registry/manifest";
import { replacements } from "../../remedies/replacement";
import { type DataflowRule, onNode, vettedNodes } from "../../rule";
import { examplesIn } from "../../rule-examples";

export const sourceInvalid: DataflowRule = {
  code: "SOURCE_INVALID",
  severity: "error",
  needs: "manifests",
  summary: "A manifest's source is not a regular file inside the root",
  why: "A manifest vouches for one file of the project. A missing file, a folder or anything outside the root cannot be vouched for.",
  remedy: "Make `source` the path of the node's program from the root, with no link that leads out of it.",
  examples: examplesIn("flawed", "nodes:\n  - id: sound-node\n", "sound-node", "lost-source"),
  *check(flow) {
    for (const node of vettedNodes(flow)) {
      const { source, tree } = node.manifest;
      if (vettedFileOf(node.manifest, flow) || distributionOf(source)) continue;
      yield {
        ...onNode(node),
        detail: `the source of ${quoted(node.id)}, ${quoted(source)}, is not a regular file inside the root`,
        hint: "Restore the file, or make the manifest's `source` the program's path from the root.",
        related: [{ message: "named here", at: partAt(tree, ["source"]) }],
        remedies: () => replacements(node, flow),
      };
    }
  },
};
