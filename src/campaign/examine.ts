import { filterFaults } from "../findings/filter";
import type { RuledFault } from "../findings/rule";
import type { Examined } from "../findings/trial";
import { describe } from "../findings/wording";
import { ifReadable, type SourceFile, Unreadable } from "../source/file";
import { parseJson } from "../source/json";
import { MAX_FINDINGS, MAX_NODES, tooManyNodes } from "../source/limits";
import { field, itemsOf, type Mapping } from "../source/tree";
import { placeOf } from "./fields";
import { type Campaign, type CampaignSetting, readCampaign } from "./model";
import type { CampaignRule, Outcome } from "./rule";
import { CAMPAIGN_RULES } from "./rules";
import { nearMissKey } from "./rules/near-miss-key";
import { readable } from "./rules/readable";

/** What a rule says of one target: why it holds, or the fault. */
export interface RuleOutcome {
  readonly code: string;
  readonly target: string;
  readonly outcome: string | RuledFault;
}

export interface ExaminedCampaign extends Examined {
  readonly campaign: Campaign | undefined;
  readonly outcomes: readonly RuleOutcome[];
}

export function parseCampaign(file: SourceFile | Unreadable): Mapping | Unreadable {
  const tree = file instanceof Unreadable ? file : parseJson(file);
  if (tree instanceof Unreadable) return tree;
  if (itemsOf(field(tree, "nodes")).length > MAX_NODES) return tooManyNodes(tree.file.top);
  if (tree.kind === "mapping") return tree;
  const hint = "Write one campaign, as an object, in each file.";
  return new Unreadable(placeOf(tree), `the file is ${describe(tree)}, not one JSON object`, hint);
}

function ruled({ code, severity }: CampaignRule, [target, found]: Outcome): RuleOutcome {
  const outcome = typeof found === "string" ? found : { ...found, code, severity, subject: { node: target } };
  return { code, target, outcome };
}

function refusal({ at, detail, hint }: Unreadable): RuleOutcome {
  return ruled(readable, ["campaign", { at, detail, hint }]);
}

/** A target with a correction is rejected, even where the rule holds once that is made. */
function* outcomesOf(rule: CampaignRule, campaign: Campaign): Iterable<Outcome> {
  const corrections = campaign.corrections.filter(({ code }) => code === rule.code);
  const corrected = new Set(corrections.map(({ target }) => target));
  for (const { target, fault } of corrections) yield [target, fault];
  for (const outcome of rule.check(campaign)) {
    if (typeof outcome[1] !== "string" || !corrected.has(outcome[0])) yield outcome;
  }
}

function runRules(campaign: Campaign): RuleOutcome[] {
  const { filter } = campaign.setting;
  const outcomes: RuleOutcome[] = [];
  const faults: RuledFault[] = [];
  // The other rules cannot judge a campaign that repeats a key, so that one runs first.
  for (const rule of new Set([readable, ...CAMPAIGN_RULES])) {
    for (const found of outcomesOf(rule, campaign)) {
      const each = ruled(rule, found);
      outcomes.push(each);
      if (typeof each.outcome !== "string" && faults.push(each.outcome) > 2 * MAX_FINDINGS) break;
    }
    if (rule === readable && faults.length > 0) break;
  }
  const { faults: kept, overflow } = filterFaults(faults, filter, campaign.tree.file);
  // The filter keeps the order, and drops a campaign's warnings only by their code.
  const next = kept.values();
  const shown = outcomes
    .filter(({ code }) => !filter.ignoredWarnings.includes(code))
    .flatMap((each) => {
      const outcome = typeof each.outcome === "string" ? each.outcome : next.next().value;
      return outcome ? [{ ...each, outcome }] : [];
    });
  return overflow ? [refusal(overflow), ...shown] : shown;
}

export function examineCampaign(file: SourceFile | Unreadable, setting: CampaignSetting): ExaminedCampaign {
  const tree = parseCampaign(file);
  const read = tree instanceof Unreadable ? tree : readCampaign(tree, setting);
  const outcomes = read instanceof Unreadable ? [refusal(read)] : runRules(read);
  const faults = outcomes.map(({ outcome }) => outcome).filter((outcome) => typeof outcome !== "string");
  const source = file instanceof Unreadable ? file.at.file : file;
  // A misspelt key is recorded last, but is the cause of whatever misses that key.
  const isCause = (fault: RuledFault): number => Number(fault.code === nearMissKey.code);
  return {
    campaign: ifReadable(read),
    outcomes,
    faults: faults.sort((a, b) => isCause(b) - isCause(a)),
    size: source.text.length,
    revise: (files) => examineCampaign(files.get(source.path) ?? file, setting),
  };
}
