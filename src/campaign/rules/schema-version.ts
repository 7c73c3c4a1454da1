import { numberOf } from "../../source/tree";
import { slot } from "../fields";
import { SCHEMA_VERSION } from "../format";
import { type CampaignRule, oneOf, onTarget } from "../rule";
import { examples } from "../rule-examples";

export const schemaVersion: CampaignRule = {
  code: "CR001",
  severity: "error",
  summary: "`schema_version` is not 1.0",
  why: "These rules are those of version 1.0. They say nothing reliable about another version.",
  remedy: "Write the campaign for version 1.0, and say so.",
  examples: examples('"1.0"', '"2.0"'),
  check: onTarget("campaign", ({ tree }) => {
    const version = slot(tree, "schema_version");
    const text = numberOf(version.value) === 1 ? SCHEMA_VERSION : version.text;
    const outcome = oneOf({ ...version, text }, [SCHEMA_VERSION]);
    // Another version is not a typing mistake: changing the number would not convert the file.
    return typeof outcome === "string" || !version.value ? outcome : { ...outcome, remedies: () => [] };
  }),
};
