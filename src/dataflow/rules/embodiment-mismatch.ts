import { examplePair } from "../../findings/rule";
import { names, quoted } from "../../findings/wording";
import { partAt } from "../../source/data";
import { embodimentOf } from "../embodiment";
import { armOf, misfit } from "../registry/launchable";
import { replacements } from "../remedies/replacement";
import { asAdvice } from "../remedies/wiring";
import { type DataflowRule, onNode, vettedNodes } from "../rule";

export const embodimentMismatch: DataflowRule = {
  code: "EMBODIMENT_MISMATCH",
  severity: "error",
  needs: "manifests",
  summary: "A node does not support the robot that the graph is for",
  why: "Joint counts, limits and frames differ between robots, so a node for one arm or base misdrives another.",
  remedy: "Use a node that supports the embodiment. If the graph is for another robot, name that with `--embodiment`.",
  examples: { ...examplePair("nodes:\n  - id: camera\n", "camera", "arm-driver"), setup: { embodiment: "so101" } },
  *check(flow, registry) {
    const embodiment = embodimentOf(flow);
    for (const node of vettedNodes(flow)) {
      const { manifest } = node;
      const part = misfit(manifest, embodiment, flow.policy);
      if (!part) continue;
      const needed = part === "arm" ? armOf(embodiment, flow.policy) : embodiment;
      const search = `graphvet registry search --provides ${manifest.provides[0]} --embodiment ${embodiment}`;
      yield {
        ...onNode(node),
        detail: `${quoted(node.id)} supports the ${part} ${names(manifest.embodiment[part] ?? [], "or")}, not ${quoted(needed)}`,
        hint: `Look for a node that fits with ${quoted(search)}. If the graph is for another robot, name it with \`--embodiment\`.`,
        related: [{ message: "what it supports", at: partAt(manifest.tree, ["embodiment", part]) }],
        remedies: () => replacements(node, registry, flow).map(asAdvice),
      };
    }
  },
};
