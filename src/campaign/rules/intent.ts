import { quoted } from "../../findings/wording";
import { type Entry, entryOf } from "../../source/tree";
import { isString, slot } from "../fields";
import type { CampaignNode } from "../model";
import { type CampaignRule, filled, onTarget } from "../rule";
import { examples } from "../rule-examples";
import { synonymIn } from "../synonyms";

export const intent: CampaignRule = {
  code: "CR004",
  severity: "error",
  summary: "`intent` is blank",
  why: "Without it, neither the workers nor a reviewer can tell what the money is spent on.",
  remedy: "Say in a sentence what the campaign is for.",
  examples: examples("Find out why the nightly tests fail.", " "),
  check: onTarget("intent", ({ tree, nodes }) => {
    const outcome = filled(slot(tree, "intent"), "what the campaign is for");
    if (typeof outcome === "string") return outcome;
    const onNode = nodes.map(goalOf).find(Boolean);
    if (!onNode) return outcome;
    const hint = `${outcome.hint} It goes at the top, beside \`nodes\`: ${quoted(onNode.key.text)} on a node is ignored.`;
    return { ...outcome, hint, related: [{ message: "ignored here", at: onNode.key }] };
  }),
};

function goalOf({ tree }: CampaignNode): Entry | undefined {
  return entryOf(tree, "intent") ?? synonymIn(tree, "intent", isString);
}
