import { nearNames } from "../findings/near-names";
import type { Fault, Remedy, RuleDoc } from "../findings/rule";
import { describe, names, quoted } from "../findings/wording";
import { setFields } from "../source/restyle";
import type { Slot } from "./fields";
import type { Campaign } from "./model";

export type TargetFault = Omit<Fault, "subject">;

/** What a rule says of one target: why it holds, or what is wrong. */
export type Outcome = readonly [target: string, outcome: string | TargetFault];

export interface CampaignRule extends RuleDoc<{ readonly requireExistingPlan: true }> {
  check(campaign: Campaign): Iterable<Outcome>;
}

/** The check of a rule that makes one decision. */
export function onTarget(target: string, judge: (campaign: Campaign) => Outcome[1]): CampaignRule["check"] {
  return (campaign) => [[target, judge(campaign)]];
}

export function setTo({ owner, name }: Slot, text: string, evidence?: Remedy["evidence"]): Remedy[] {
  return owner
    ? [{ title: `set ${quoted(name)} to ${quoted(text)}`, edits: setFields(owner, [[name, text]]), evidence }]
    : [];
}

/** Holds when the field is text that is not blank. */
export function filled(field: Slot, purpose: string): string | TargetFault {
  const { label } = field;
  if (field.text) return `${quoted(label)} is given`;
  const detail = `${quoted(label)} is ${field.text === "" ? "blank" : describe(field.value)}, but must be text that says ${purpose}`;
  return { at: field.at, detail, hint: `Write ${quoted(label)} as a string that says ${purpose}.` };
}

/** Holds when the field is one of a few words. A missing field with one legal value has only one possible fix. */
export function oneOf(field: Slot, words: readonly string[]): string | TargetFault {
  const { label, text, value, at } = field;
  if (text !== undefined && words.includes(text)) return `${quoted(label)} is ${quoted(text)}`;
  const meant = (): readonly string[] => (!value && words.length === 1 ? words : nearNames(text ?? "", words));
  return {
    at,
    detail: `${quoted(label)} is ${describe(value)}, but must be ${names(words, "or")}`,
    hint: `Set ${quoted(label)} to ${names(words, "or")}.`,
    remedies: () => meant().flatMap((word) => setTo(field, word, value ? "declared" : "certain")),
  };
}

/** One decision for each fault, or one that passes. */
export function* passingUnless(faultsIn: Iterable<TargetFault>, target: string, passing: string): Iterable<Outcome> {
  let holds = true;
  for (const fault of faultsIn) {
    holds = false;
    yield [target, fault];
  }
  if (holds) yield [target, passing];
}
