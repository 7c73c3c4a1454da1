import { type ExaminedCampaign, examineCampaign } from "../campaign/examine";
import { requestOf } from "../campaign/request";
import { type Decision, ENVELOPE, ValidationResult } from "../campaign/result";
import { Presenter } from "../findings/finding";
import { type Proof, prove } from "../findings/proof";
import { campaignSetting } from "../workspace/campaign-setting";
import type { Inspection, Opened } from "./inspection";
import type { CampaignReport } from "./reports";

export function decisionsOf({ outcomes }: ExaminedCampaign, proof: Proof): Decision[] {
  const presenter = new Presenter(proof);
  return outcomes.map(({ code, target, outcome }) =>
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

export function inspectCampaign(opened: Opened): Inspection & { report: CampaignReport; examined: ExaminedCampaign } {
  const setting = campaignSetting(opened.workspace, opened.project);
  const examined = examineCampaign(opened.content, setting);
  const proof = prove(examined);
  const result = new ValidationResult(decisionsOf(examined, proof)).toJSON();
  const { provider, workers } = requestOf(examined.campaign?.tree, setting);
  const { configPath, files } = opened.project;
  const config = configPath && { config: files.nameOf(configPath) };
  const report = { ok: result.ok, graph: opened.file.name, ...ENVELOPE, provider, workers, result, ...config };
  return { ...opened, examined, proof, report };
}
