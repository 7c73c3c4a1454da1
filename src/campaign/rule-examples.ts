import { examplePair } from "../findings/rule";

const VALID = `{
  "schema_version": "1.0",
  "kind": "bridge_campaign",
  "campaign_id": "flaky-tests",
  "intent": "Find out why the nightly tests fail.",
  "plan_path": "obsidian/flaky_tests.md",
  "provider": "claude",
  "workers": 2,
  "nodes": [
    {"label": "read_logs", "role": "probe"},
    {"label": "group_failures", "role": "reducer", "depends_on": ["read_logs"]},
    {"label": "diagnosis", "role": "synthesis", "depends_on": ["group_failures"]}
  ],
  "barrier": {"group_label": "diagnosis", "description": "Wait for the diagnosis."},
  "continuation": {"packet_schema": "v1_receipts_navigational", "next_action": "File a ticket."}
}
`;

/** A valid campaign, and the same with `right` changed to `wrong`. */
export function examples(right: string, wrong: string): { bad: string; good: string } {
  return examplePair(VALID, right, wrong);
}
