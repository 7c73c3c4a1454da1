import { quoted } from "../../findings/wording";
import type { CampaignRule } from "../rule";
import { examples } from "../rule-examples";

export const hasUpstream: CampaignRule = {
  code: "CR011",
  severity: "error",
  summary: "A reducer or synthesis depends on nothing",
  why: "It would be paid to fold no results, and would make its answer up.",
  remedy: "List the nodes that it folds in `depends_on`.",
  examples: examples(', "depends_on": ["read_logs"]', ""),
  *check({ nodes }) {
    for (const { name, label, role, dependencies } of nodes) {
      if (role.text !== "reducer" && role.text !== "synthesis") continue;
      if (dependencies.length > 0) yield [name, "it depends on another node"];
      else {
        const hint = "List the labels of the nodes whose results it folds in its `depends_on`.";
        yield [name, { at: label.at, detail: `the ${role.text} ${quoted(name)} depends on nothing`, hint }];
      }
    }
  },
};
