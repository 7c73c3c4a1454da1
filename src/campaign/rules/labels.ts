import { describe, quoted } from "../../findings/wording";
import { placeOf, slot } from "../fields";
import type { Campaign } from "../model";
import { type CampaignRule, passingUnless, type TargetFault } from "../rule";
import { examples } from "../rule-examples";

export const labels: CampaignRule = {
  code: "CR017",
  severity: "error",
  summary: "`nodes` is not a list of objects with unique labels",
  why: "Dependencies find a node by its label. A node without one, or with the label of another, would be dropped or mistaken.",
  remedy: "Make each node an object with a `label` of its own.",
  examples: examples(
    '{"label": "read_logs", "role": "probe"},',
    '{"label": "read_logs", "role": "probe"},\n    "read_commits",',
  ),
  check: (campaign) => passingUnless(faultsIn(campaign), "nodes", "each node is an object with a label of its own"),
};

function* faultsIn({ tree, nodes, byLabel }: Campaign): Iterable<TargetFault> {
  const { value, at } = slot(tree, "nodes");
  const hint = 'Write `nodes` as a list of objects, such as `{"label": "read_logs", "role": "probe"}`.';
  if (value?.kind !== "list") {
    yield { at, detail: `\`nodes\` is ${describe(value)}, but must be a list`, hint };
    return;
  }
  for (const [index, item] of value.items.entries()) {
    if (item.kind !== "mapping")
      yield { at: placeOf(item), detail: `\`nodes[${index}]\` is ${describe(item)}, not an object`, hint };
  }
  for (const node of nodes) {
    const { label } = node;
    const first = byLabel.get(label.text ?? "");
    if (!first) {
      const detail = `the label of ${quoted(node.name)} is ${label.text === "" ? "blank" : describe(label.value)}`;
      yield { at: label.at, detail, hint: "Give the node a `label`: a string that no other node has." };
    } else if (first !== node) {
      const related = [{ message: "first used here", at: first.label.at }];
      const detail = `the label ${quoted(node.name)} is used twice`;
      yield { at: label.at, detail, hint: "Give this node a label of its own.", related };
    }
  }
}
