import { slot } from "../model";
import { type CampaignRule, filled } from "../rule";
import { examples } from "../rule-examples";

export const intent: CampaignRule = {
  code: "CR004",
  severity: "error",
  summary: "`intent` is blank",
  why: "Without it, neither the workers nor a reviewer can tell what the money is spent on.",
  remedy: "Say in a sentence what the campaign is for.",
  examples: examples("Find out why the nightly tests fail.", " "),
  check: ({ tree }) => [["intent", filled(slot(tree, "intent"), "intent", "what the campaign is for")]],
};
