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

const OUTCOMES: readonly Decision["outcome"][] = ["ok", "warn", "reject"];

/** A line stays one line, whatever a label holds. */
function oneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
}

export class ValidationResult implements CampaignResult {
  readonly decisions: Decision[] = [];
  ok = true;
  readonly errors: string[] = [];
  readonly warnings: string[] = [];

  constructor(decisions: readonly Decision[] = []) {
    for (const decision of decisions) this.add(decision);
  }

  /** Records a decision. A rejection also adds an error line and clears `ok`; a warning adds a warning line. */
  add(decision: Decision): void {
    const { rule_id, outcome, target, message } = decision;
    // A mistyped `reject` must not leave the result ok.
    if (!OUTCOMES.includes(outcome))
      throw new TypeError(`a decision's outcome must be ok, warn or reject, not ${outcome}`);
    this.decisions.push(decision);
    if (outcome === "ok") return;
    const line = oneLine(`[${rule_id}] target='${target.replace(/['\\]/g, "\\$&")}' ${message}`);
    (outcome === "reject" ? this.errors : this.warnings).push(line);
    if (outcome === "reject") this.ok = false;
  }

  toJSON(): CampaignResult {
    const { ok, errors, warnings, decisions } = this;
    return { ok, errors, warnings, decisions };
  }
}
