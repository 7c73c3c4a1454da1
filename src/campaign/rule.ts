import { nearNames } from "../findings/near-names";
import type { Fault, Remedy, RuleDoc } from "../findings/rule";
import { code, describe, names } from "../findings/wording";
import { setFields } from "../source/restyle";
import type { Campaign, Slot } from "./model";

export type Objection = Omit<Fault, "subject">;

/** What a rule says of one target: why it holds, or what is wrong. */
export type Verdict = readonly [target: string, outcome: string | Objection];

export interface CampaignRule extends RuleDoc<{ readonly requireExistingPlan: true }> {
  check(campaign: Campaign): Iterable<Verdict>;
}

export function setting({ owner, name }: Slot, text: string): Remedy[] {
  return owner ? [{ title: `set ${code(name)} to ${code(text)}`, edits: setFields(owner, [[name, text]]) }] : [];
}

/** Holds when the field is text that is not blank. */
export function filled(field: Slot, label: string, purpose: string): string | Objection {
  if (field.text) return `${code(label)} is given`;
  const detail = `${code(label)} is ${field.text === "" ? "blank" : describe(field.value)}, but must be text that says ${purpose}`;
  return { at: field.at, detail, hint: `Write ${code(label)} as a string that says ${purpose}.` };
}

/** Holds when the field is one of a few words. A missing field with one legal value has an evident fix. */
export function oneOf(field: Slot, label: string, words: readonly string[]): string | Objection {
  const { text, value, at } = field;
  if (text !== undefined && words.includes(text)) return `${code(label)} is ${code(text)}`;
  const meant = (): readonly string[] => (!value && words.length === 1 ? words : nearNames(text ?? "", words));
  return {
    at,
    detail: `${code(label)} is ${describe(value)}, but must be ${names(words, "or")}`,
    hint: `Set ${code(label)} to ${names(words, "or")}.`,
    remedies: () => meant().flatMap((word) => setting(field, word)),
  };
}

/** One decision for each objection, or one that passes. */
export function* unless(objections: Iterable<Objection>, target: string, passing: string): Iterable<Verdict> {
  let holds = true;
  for (const objection of objections) {
    holds = false;
    yield [target, objection];
  }
  if (holds) yield [target, passing];
}
