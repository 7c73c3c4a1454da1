import type { RuledFault } from "../findings/rule";
import type { Examined } from "../findings/trial";
import { describe } from "../findings/wording";
import { type SourceFile, Unreadable } from "../source/file";
import { parseJson } from "../source/json";
import { MAX_FINDINGS, MAX_NODES, tooManyNodes } from "../source/limits";
import { field, itemsOf, type Mapping } from "../source/tree";
import { type Campaign, type CampaignSetting, placeOf, readCampaign } from "./model";
import { CAMPAIGN_RULES } from "./rules";
import { nearMissKey } from "./rules/near-miss-key";
import { readable } from "./rules/readable";

/** A rule's word on one target: why it holds, or the fault. */
export interface Ruling {
  readonly code: string;
  readonly target: string;
  readonly outcome: string | RuledFault;
}

export interface ExaminedCampaign extends Examined {
  readonly campaign: Campaign | undefined;
  readonly rulings: readonly Ruling[];
}

export function parseCampaign(file: SourceFile | Unreadable): Mapping | Unreadable {
  const tree = file instanceof Unreadable ? file : parseJson(file);
  if (tree instanceof Unreadable) return tree;
  if (itemsOf(field(tree, "nodes")).length > MAX_NODES) return tooManyNodes(tree.file.top);
  if (tree.kind === "mapping") return tree;
  return new Unreadable(
    placeOf(tree),
    `the file is ${describe(tree)}, not one JSON object`,
    "Write one campaign, as an object, in each file.",
  );
}

function refusal({ at, detail, hint }: Unreadable): Ruling {
  const { code } = readable;
  return {
    code,
    target: "campaign",
    outcome: { code, severity: "error", subject: { node: "campaign" }, at, detail, hint },
  };
}

function runRules(campaign: Campaign): Ruling[] {
  const { strict, ignoredWarnings } = campaign.setting;
  const rulings: Ruling[] = [];
  let faults = 0;
  for (const rule of CAMPAIGN_RULES.filter(({ code }) => !ignoredWarnings.includes(code))) {
    const { code } = rule;
    const severity = strict ? "error" : rule.severity;
    for (const [target, outcome] of rule.check(campaign)) {
      if (typeof outcome === "string") rulings.push({ code, target, outcome });
      else if (faults++ < MAX_FINDINGS)
        rulings.push({ code, target, outcome: { ...outcome, code, severity, subject: { node: target } } });
      else {
        const detail = `the report stops at its limit of ${MAX_FINDINGS} findings`;
        return [refusal(new Unreadable(campaign.tree.file.top, detail, "Mend these, and validate again.")), ...rulings];
      }
    }
    if (rule === readable && faults > 0) break;
  }
  return rulings;
}

export function examineCampaign(file: SourceFile | Unreadable, setting: CampaignSetting): ExaminedCampaign {
  const tree = parseCampaign(file);
  const campaign = tree instanceof Unreadable ? undefined : readCampaign(tree, setting);
  const rulings = tree instanceof Unreadable ? [refusal(tree)] : campaign ? runRules(campaign) : [];
  const faults = rulings.map(({ outcome }) => outcome).filter((outcome) => typeof outcome !== "string");
  const source = file instanceof Unreadable ? file.at.file : file;
  // A misspelt key is recorded last, but is the cause of whatever misses that key.
  const isCause = (fault: RuledFault): number => Number(fault.code === nearMissKey.code);
  return {
    campaign,
    rulings,
    faults: faults.sort((a, b) => isCause(b) - isCause(a)),
    size: source.text.length,
    revise: (files) => examineCampaign(files.get(source.path) ?? file, setting),
  };
}
