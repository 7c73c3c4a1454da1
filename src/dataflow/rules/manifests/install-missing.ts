import { asCertain, examplePair, type Remedy } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { normalizedName } from "../../../project/pyproject/name";
import { partAt } from "../../../source/data";
import type { Flow, FlowNode } from "../../model";
import { distributionOf } from "../../registry/manifest";
import { alternativesTo } from "../../remedies/alternatives";
import { hasOwnProgram } from "../../remedies/own-program";
import { replacements } from "../../remedies/replacement";
import { type DataflowRule, onNode, vettedNodes } from "../../rule";

const EXAMPLE = `nodes:
  - id: camera
    outputs: [rgb_overhead, depth_overhead]
  - id: color-locator
    inputs:
      rgb_overhead: camera/rgb_overhead
      depth_overhead: camera/depth_overhead
`;

const MOST_NAMED = 3;

function installedAlternatives(node: FlowNode, flow: Flow): string {
  const named = alternativesTo(node, flow)
    .manifests.slice(0, MOST_NAMED)
    .map(({ id, inputs }) => {
      const needed = [...inputs].flatMap(([port, { is_clock }]) => (is_clock ? [] : port));
      return quoted(id) + (needed.length > 0 ? `, which reads ${names(needed)}` : "");
    });
  return named.length > 0 ? ` Or use ${named.join("; or ")}.` : "";
}

function remediesFor(node: FlowNode, flow: Flow): Remedy[] {
  const remedies = replacements(node, flow);
  return hasOwnProgram(node, undefined, flow) ? remedies : remedies.map(asCertain);
}

export const installMissing: DataflowRule = {
  code: "INSTALL_MISSING",
  severity: "error",
  needs: "manifests",
  summary: "A node's pip distribution is not installed",
  why: "The graph is well formed, but dora cannot start that node in this Python environment.",
  remedy: ({ option }) =>
    `Install the distribution, name the right environment with ${option("--python")}, or use an installed node that provides the same.`,
  examples: examplePair(EXAMPLE, "color-locator", "neural-locator"),
  *check(flow) {
    for (const node of vettedNodes(flow)) {
      const distribution = distributionOf(node.manifest.source);
      if (!distribution) continue;
      const { name, problem, versions } = flow.setting.python();
      if (versions.has(normalizedName(distribution))) continue;
      const python = flow.setting.commands.option("--python");
      const install = `install ${quoted(distribution)}, or name the environment that has it with ${python}`;
      const broken =
        problem && `Nothing counts as installed, because ${problem}: name a working Python with ${python}.`;
      const keep = broken ?? `To keep the node, ${install}.`;
      yield {
        ...onNode(node),
        detail: `${quoted(node.id)} needs the distribution ${quoted(distribution)}, ${problem ? `and ${problem}` : `which is not installed for ${quoted(name)}`}`,
        hint: keep + installedAlternatives(node, flow),
        aside: keep,
        related: [{ message: "its source", at: partAt(node.manifest.tree, ["source"]) }],
        // With no working Python, the distribution may well be there.
        remedies: () => (problem ? [] : remediesFor(node, flow)),
      };
    }
  },
};
