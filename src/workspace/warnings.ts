import { CAMPAIGN_RULES } from "../campaign/rules";
import { DATAFLOW_RULES } from "../dataflow/rules";
import { MACHINE_RULES } from "../dataflow/rules/machine";
import { REGISTRY_RULES } from "../dataflow/rules/registry";

/** The codes that a config may turn off. */
export const WARNINGS: readonly string[] = [
  ...DATAFLOW_RULES,
  ...MACHINE_RULES,
  ...REGISTRY_RULES.filter((rule) => !rule.reportedAs),
  ...CAMPAIGN_RULES,
]
  .filter((rule) => rule.severity === "warning")
  .map((rule) => rule.code)
  .sort();
