// From an examined graph to its report.
import type { ExaminedCampaign } from "../campaign/examine";
import type { CampaignSetting } from "../campaign/model";
import { requestOf } from "../campaign/request";
import { type Decision, ENVELOPE, ValidationResult } from "../campaign/result";
import type { Setting } from "../dataflow/model";
import { byPosition, type Finding, Presenter } from "../findings/finding";
import type { Proof } from "../findings/proof";
import type { RuledFault, Severity } from "../findings/rule";
import type { CampaignReport, DataflowReport } from "./reports";

export function sortedFindings(
  faults: readonly RuledFault[],
  proof: Proof,
  first: string,
): Record<`${Severity}s`, Finding[]> {
  const presenter = new Presenter(proof);
  const withSeverity = (severity: Severity): Finding[] =>
    faults
      .filter((fault) => fault.severity === severity)
      .map((fault) => presenter.finding(fault))
      .sort(byPosition(first));
  return { errors: withSeverity("error"), warnings: withSeverity("warning") };
}

export function dataflowReport(
  graph: string,
  root: string | null,
  faults: readonly RuledFault[],
  proof: Proof,
  setting: Setting,
): DataflowReport {
  const { errors, warnings } = sortedFindings(faults, proof, graph);
  const versions = setting.registry?.distributions.map((name) => [name, setting.python().versions.get(name) ?? null]);
  return { ok: errors.length === 0, graph, root, errors, warnings, dist_state: Object.fromEntries(versions ?? []) };
}

export function decisionsOf({ rulings }: ExaminedCampaign, proof: Proof): Decision[] {
  const presenter = new Presenter(proof);
  return rulings.map(({ code, target, outcome }) =>
    typeof outcome === "string"
      ? { rule_id: code, outcome: "ok", target, message: outcome }
      : {
          rule_id: code,
          outcome: outcome.severity === "error" ? "reject" : "warn",
          target,
          message: presenter.detail(outcome),
          ...presenter.advice(outcome),
        },
  );
}

export function campaignReport(
  graph: string,
  examined: ExaminedCampaign,
  proof: Proof,
  setting: CampaignSetting,
): CampaignReport {
  const result = new ValidationResult(decisionsOf(examined, proof)).toJSON();
  const { provider, workers } = requestOf(examined.campaign?.tree, setting);
  return { ok: result.ok, graph, ...ENVELOPE, provider, workers, result };
}
