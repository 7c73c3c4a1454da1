import { slot } from "../fields";
import { KIND } from "../format";
import { type CampaignRule, oneOf, onTarget } from "../rule";
import { examples } from "../rule-examples";

export const kind: CampaignRule = {
  code: "CR002",
  severity: "error",
  summary: "`kind` is not `bridge_campaign`",
  why: "The dispatcher reads other kinds of file in other ways.",
  remedy: "Set `kind` to `bridge_campaign`.",
  examples: examples("bridge_campaign", "bridge_campain"),
  check: onTarget("campaign", ({ tree }) => oneOf(slot(tree, "kind"), [KIND])),
};
