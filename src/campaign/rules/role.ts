import { ROLES } from "../format";
import { type CampaignRule, oneOf } from "../rule";
import { examples } from "../rule-examples";

export const role: CampaignRule = {
  code: "CR020",
  severity: "error",
  summary: "A node has an unknown `role`",
  why: "The role says whether a node gathers evidence, combines it, or concludes from it.",
  remedy: "Use `probe`, `reducer` or `synthesis`.",
  examples: examples('"reducer"', '"reduser"'),
  *check({ nodes }) {
    for (const node of nodes) yield [node.name, oneOf(node.role, ROLES)];
  },
};
