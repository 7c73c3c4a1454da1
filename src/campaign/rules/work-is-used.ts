import { quoted } from "../../findings/wording";
import { firstWithLabel } from "../model";
import type { CampaignRule } from "../rule";
import { examples } from "../rule-examples";

export const workIsUsed: CampaignRule = {
  code: "CR101",
  severity: "warning",
  summary: "The work of a node never reaches the synthesis",
  why: "The node is dispatched and paid for, and its result is never read.",
  remedy: "Add it to the `depends_on` of a reducer or of the synthesis, or remove it.",
  examples: examples('"role": "probe"},', '"role": "probe"},\n    {"label": "read_commits", "role": "probe"},'),
  *check({ nodes, byLabel, syntheses: [synthesis], used }) {
    if (!synthesis) return;
    const hint = `Add it to the \`depends_on\` of ${quoted(synthesis.name)} or of a reducer behind that, or remove the node.`;
    for (const node of nodes) {
      const { name, label } = node;
      const detail = `${quoted(name)} is paid for, but its work never reaches the synthesis`;
      const isUsed = used.has(firstWithLabel(node, byLabel));
      yield [name, isUsed ? "its work reaches the synthesis" : { at: label.at, detail, hint }];
    }
  },
};
