import type { Advice } from "../findings/finding";

export const ENVELOPE = {
  schema_version: "engine_room_bridge_campaign_dag_v1",
  organ_id: "engine_room_bridge_campaign_dag",
} as const;

/** Unless it is `ok`, a decision has a `hint`, and a `location` when there is a file behind it. */
export interface Decision extends Partial<Advice> {
  rule_id: string;
  outcome: "ok" | "warn" | "reject";
  target: string;
  message: string;
}

export interface CampaignResult {
  ok: boolean;
  /** One line for each rejection, as in `[CR011] target='empty_reducer' …`. */
  errors: string[];
  warnings: string[];
  decisions: Decision[];
}

/** A line stays one line, whatever a label holds. */
function oneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
}

export class ValidationResult implements CampaignResult {
  readonly ok: boolean;
  readonly errors: string[];
  readonly warnings: string[];

  constructor(readonly decisions: Decision[]) {
    const lines = (outcome: Decision["outcome"]): string[] =>
      decisions
        .filter((decision) => decision.outcome === outcome)
        .map(({ rule_id, target, message }) =>
          oneLine(`[${rule_id}] target='${target.replace(/['\\]/g, "\\$&")}' ${message}`),
        );
    this.errors = lines("reject");
    this.warnings = lines("warn");
    this.ok = this.errors.length === 0;
  }

  toJSON(): CampaignResult {
    const { ok, errors, warnings, decisions } = this;
    return { ok, errors, warnings, decisions };
  }
}
