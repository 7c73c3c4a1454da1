import { examplePair } from "../../findings/rule";
import { capitalize, quoted } from "../../findings/wording";
import { partAt } from "../../source/data";
import { canonicalName, distributionOf } from "../registry/manifest";
import { replacements } from "../remedies/replacement";
import { type DataflowRule, onNode, vettedNodes } from "../rule";

const EXAMPLE = `nodes:
  - id: camera
    outputs: [rgb_overhead, depth_overhead]
  - id: color-locator
    inputs:
      rgb_overhead: camera/rgb_overhead
      depth_overhead: camera/depth_overhead
`;

export const installMissing: DataflowRule = {
  code: "INSTALL_MISSING",
  severity: "error",
  needs: "manifests",
  summary: "A node's pip distribution is not installed",
  why: "The graph is well formed, but dora cannot start that node in this Python environment.",
  remedy:
    "Install the distribution, name the right environment with `--python`, or use an installed node that provides the same.",
  examples: examplePair(EXAMPLE, "color-locator", "neural-locator"),
  *check(flow, registry) {
    for (const node of vettedNodes(flow)) {
      const distribution = distributionOf(node.manifest.source);
      if (!distribution) continue;
      const { name, problem, versions } = flow.setting.python();
      if (versions.has(canonicalName(distribution))) continue;
      const install = `install ${quoted(distribution)}, or name the environment that has it with \`--python\``;
      const broken =
        problem && `Nothing counts as installed, because ${problem}: name a working Python with \`--python\`.`;
      yield {
        ...onNode(node),
        detail: `${quoted(node.id)} needs the distribution ${quoted(distribution)}, ${problem ? `and ${problem}` : `which is not installed for ${quoted(name)}`}`,
        hint: broken ?? `${capitalize(install)}.`,
        aside: broken ?? `To keep the node, ${install}.`,
        related: [{ message: "its source", at: partAt(node.manifest.tree, ["source"]) }],
        remedies: () => replacements(node, registry, flow),
      };
    }
  },
};
