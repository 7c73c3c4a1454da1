import { examplePair } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { partAt } from "../../../source/data";
import { embodimentDeclarationsOf, embodimentOf } from "../../embodiment";
import { misspeltKeyFaults } from "../../misspelt-keys";
import type { Flow } from "../../model";
import { armOf, misfit } from "../../registry/launchable";
import { replacements } from "../../remedies/replacement";
import { type DataflowRule, type FlowFault, inNode, onNode, vettedNodes } from "../../rule";

function* declarationFaults(flow: Flow): Iterable<FlowFault> {
  const [embodiment, key] = [embodimentOf(flow), quoted(flow.policy.env.embodiment)];
  const isRequested = flow.setting.requestedEmbodiment !== undefined;
  const declarations = embodimentDeclarationsOf(flow);
  const first = declarations.find(({ value }) => !value.isExpression);
  for (const { node, value } of declarations) {
    if (value.isExpression && !isRequested) {
      const detail = `${key} is an expression, so the graph does not say which robot it is for`;
      yield { ...inNode(node, value.value), detail, hint: "Write the robot's name out." };
    } else if (!value.isExpression && value.text !== embodiment) {
      const other = isRequested ? "the graph is checked for" : `${quoted(first?.node.id ?? "")} receives`;
      yield {
        ...inNode(node, value.value),
        detail: `${quoted(node.id)} receives ${quoted(value.text)} as ${key}, but ${other} ${quoted(embodiment)}`,
        hint: isRequested
          ? `Use a graph for ${quoted(embodiment)}, or check this one for the robot that it names.`
          : "Give every node the name of the same robot.",
        related: first && !isRequested ? [{ message: "the other declaration", at: first.value.value }] : [],
      };
    }
  }
}

export const embodimentMismatch: DataflowRule = {
  code: "EMBODIMENT_MISMATCH",
  severity: "error",
  needs: "manifests",
  summary: "A node does not support the graph's robot, or the graph names two robots",
  why: "Joint counts, limits and frames differ between robots, so a node for one arm or base misdrives another.",
  remedy: ({ option }) =>
    `Use a node that supports the embodiment. That is ${option("--embodiment")}, else the nodes' \`AISLE_EMBODIMENT\`, else the config's. All that are given in the flag and the graph must agree.`,
  examples: { ...examplePair("nodes:\n  - id: camera\n", "camera", "arm-driver"), setup: { embodiment: "so101" } },
  *check(flow) {
    yield* misspeltKeyFaults(flow, "embodiment");
    yield* declarationFaults(flow);
    const embodiment = embodimentOf(flow);
    const { commands } = flow.setting;
    const isChosenByFlag = flow.setting.requestedEmbodiment !== undefined;
    const [declared] = isChosenByFlag ? [] : embodimentDeclarationsOf(flow);
    const choice = isChosenByFlag
      ? `with ${commands.option("--embodiment")}`
      : `in ${quoted(flow.policy.env.embodiment)}`;
    for (const node of vettedNodes(flow)) {
      const { manifest } = node;
      const part = misfit(manifest, embodiment, flow.policy);
      if (!part) continue;
      const needed = part === "arm" ? armOf(embodiment, flow.policy) : embodiment;
      const search = commands.searchRegistry({ provides: manifest.provides[0], embodiment });
      yield {
        ...onNode(node),
        detail: `${quoted(node.id)} supports the ${part} ${names(manifest.embodiment[part] ?? [], "or")}, not ${quoted(needed)}`,
        hint: `Look for a node that fits with ${search}. If the graph is for another robot, name it ${choice}.`,
        related: [
          { message: "what it supports", at: partAt(manifest.tree, ["embodiment", part]) },
          ...(declared ? [{ message: "the graph's robot", at: declared.value.value }] : []),
        ],
        remedies: () => replacements(node, flow),
      };
    }
  },
};
