import { type CampaignPolicy, DEFAULT_CAMPAIGN_POLICY } from "../campaign/policy";
import { DEFAULT_POLICY, type Policy } from "../dataflow/policy";

export interface Config {
  readonly embodiment: string;
  readonly dora: 0 | 1;
  readonly ignore_warnings: readonly string[];
  readonly dataflow: Policy;
  readonly campaign: CampaignPolicy;
}

export const DEFAULT_CONFIG: Config = {
  embodiment: "franka",
  dora: 1,
  ignore_warnings: [],
  dataflow: DEFAULT_POLICY,
  campaign: DEFAULT_CAMPAIGN_POLICY,
};
