import { type CampaignPolicy, DEFAULT_CAMPAIGN_POLICY } from "../campaign/policy";
import { DEFAULT_POLICY, type Policy } from "../dataflow/policy";

/** Settings for the graphs that `paths` match. */
interface Override
  extends Partial<Pick<Config, "dora" | "embodiment" | "ignore_warnings" | "dotenv" | "deny_unchecked">> {
  readonly paths: readonly string[];
}

export interface Config {
  readonly embodiment: string;
  readonly dora: 0 | 1 | string | undefined;
  readonly ignore_warnings: readonly string[];
  readonly exclude: readonly string[];
  readonly override: readonly Override[];
  readonly allow_fields: readonly string[];
  readonly hub_index: string | undefined;
  readonly dotenv: string | undefined;
  readonly deny_unchecked: boolean;
  readonly dataflow: Policy;
  readonly campaign: CampaignPolicy;
}

export const DEFAULT_CONFIG: Config = {
  embodiment: "franka",
  dora: undefined,
  ignore_warnings: [],
  exclude: [],
  override: [],
  allow_fields: [],
  hub_index: undefined,
  dotenv: undefined,
  deny_unchecked: false,
  dataflow: DEFAULT_POLICY,
  campaign: DEFAULT_CAMPAIGN_POLICY,
};
