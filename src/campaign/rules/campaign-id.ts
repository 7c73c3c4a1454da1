import { describe } from "../../findings/wording";
import { slot } from "../fields";
import { CAMPAIGN_ID } from "../format";
import { type CampaignRule, onTarget, setTo } from "../rule";
import { examples } from "../rule-examples";

export const campaignId: CampaignRule = {
  code: "CR003",
  severity: "error",
  summary: "`campaign_id` is not a kebab-case name",
  why: "The id names the records of the run, so it must be safe in any path or URL.",
  remedy: "Use two or more of `a-z`, `0-9` and `-`, with no `-` first or last.",
  examples: examples("flaky-tests", "Flaky Tests"),
  check: onTarget("campaign_id", ({ tree }) => {
    const id = slot(tree, "campaign_id");
    if (CAMPAIGN_ID.test(id.text ?? "")) return "`campaign_id` is a kebab-case name";
    const words = id.text?.toLowerCase().match(/[a-z\d]+/g) ?? [];
    return {
      at: id.at,
      detail: `\`campaign_id\` is ${describe(id.value)}, but must be a kebab-case name`,
      hint: "Use two or more of `a-z`, `0-9` and `-`, with no `-` first or last.",
      remedies: () => setTo(id, words.join("-"), "certain"),
    };
  }),
};
