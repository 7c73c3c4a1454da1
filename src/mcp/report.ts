// A report as an agent gets it, with nothing said twice.
import type { Report } from "../api/reports";
import type { Advice, Fix } from "../findings/finding";
import { forAgents } from "./wording";

type Shorten = <Finding extends Partial<Advice>>(finding: Finding) => object[];

/** A consequence has the fix of its cause, which carries it. */
const inFull: Shorten = (finding) => {
  const { hint, fix, suggestions, consequence_of } = finding;
  const retitled = (edit: Fix): Fix => ({ ...edit, title: forAgents(edit.title) });
  const ownFix = fix && consequence_of === undefined ? retitled(fix) : undefined;
  return [{ ...finding, hint: hint && forAgents(hint), fix: ownFix, suggestions: suggestions?.map(retitled) }];
};

/** Only causes. One that the patch removes needs neither its edits nor its places. A passed check has no hint. */
const inBrief: Shorten = (finding) => {
  const { hint, fix, consequence_of, location: _location, related: _related, ...rest } = finding;
  if (hint === undefined || consequence_of !== undefined) return [];
  return fix ? [{ ...rest, fixed_by_patch: forAgents(fix.title) }] : inFull(finding);
};

export function reportForAgents(report: Report, isBrief: boolean): object {
  const shorten = isBrief ? inBrief : inFull;
  if ("result" in report) {
    const decisions = report.result.decisions.flatMap(shorten);
    return { ...report, result: isBrief ? { decisions } : { ...report.result, decisions } };
  }
  return {
    ...report,
    errors: report.errors.flatMap(shorten),
    warnings: report.warnings.flatMap(shorten),
    unchecked: report.unchecked?.map((each) => ({ ...each, reason: forAgents(each.reason) })),
  };
}
