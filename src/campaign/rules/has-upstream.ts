import { quoted } from "../../findings/wording";
import { entryOf } from "../../source/tree";
import { isFolding } from "../format";
import type { CampaignRule } from "../rule";
import { examples } from "../rule-examples";

export const hasUpstream: CampaignRule = {
  code: "CR011",
  severity: "error",
  summary: "A reducer or synthesis depends on nothing",
  why: "It would have no results to combine, and would invent its answer.",
  remedy: "List the nodes whose results it combines in `depends_on`.",
  examples: examples(', "depends_on": ["read_logs"]', ""),
  *check({ tree, nodes }) {
    const edges = entryOf(tree, "edges") ? " A campaign has no `edges`: that key is ignored." : "";
    for (const { name, label, role, dependencies } of nodes) {
      if (!isFolding(role.text)) continue;
      if (dependencies.length > 0) yield [name, "it depends on another node"];
      else {
        const hint = `In its \`depends_on\`, list the labels of the nodes whose results it combines.${edges}`;
        yield [name, { at: label.at, detail: `the ${role.text} ${quoted(name)} depends on nothing`, hint }];
      }
    }
  },
};
