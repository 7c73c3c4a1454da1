// The fixed words of the campaign format.
export const SCHEMA_VERSION = "1.0";
export const KIND = "bridge_campaign";
export const PACKET_SCHEMA = "v1_receipts_navigational";
export const CAMPAIGN_ID = /^[a-z0-9][a-z0-9-]*[a-z0-9]$/;
export const LONGEST_NEXT_ACTION = 500;
export const ROLES: readonly string[] = ["probe", "reducer", "synthesis"];
export const isFolding = (role: string | undefined): boolean => role === "reducer" || role === "synthesis";
export const DEFAULT_INPUT_MODE = "receipts_only";
export const INPUT_MODES: readonly string[] = [DEFAULT_INPUT_MODE, "receipts_plus_selected_raw", "raw_required"];

export const KEYS = {
  campaign: [
    ...["schema_version", "kind", "campaign_id", "intent", "plan_path", "nodes", "barrier", "continuation"],
    ...["provider", "workers", "case_id", "expected_ok", "expected_rules"],
  ],
  node: ["label", "role", "depends_on", "input_mode", "input_mode_rationale", "provider"],
  barrier: ["group_label", "description"],
  continuation: ["packet_schema", "next_action"],
} as const;
