import { names, quoted } from "../../findings/wording";
import { slot } from "../fields";
import { type CampaignRule, onTarget } from "../rule";
import { examples } from "../rule-examples";

export const oneSynthesis: CampaignRule = {
  code: "CR013",
  severity: "error",
  summary: "There is not exactly one synthesis",
  why: "A campaign ends in one conclusion. With none it has no result, and with two it is unclear which one counts.",
  remedy: "Make the last node the `synthesis`, and the others reducers that it depends on.",
  examples: examples('"reducer"', '"synthesis"'),
  check: onTarget("nodes", ({ tree, syntheses }) => {
    const [first, second] = syntheses;
    if (!first) {
      const hint = "Add a node with the role `synthesis` that depends on the others, or give the last node that role.";
      return { at: slot(tree, "nodes").at, detail: "no node is a synthesis", hint };
    }
    if (!second) return `${quoted(first.name)} is the one synthesis`;
    const detail = `there are ${syntheses.length} syntheses: ${names(syntheses.map((node) => node.name))}`;
    const hint = "Keep one synthesis, and make the others reducers that it depends on.";
    return { at: second.role.at, detail, hint, related: [{ message: "the first synthesis", at: first.role.at }] };
  }),
};
