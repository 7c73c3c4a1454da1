// A report as an agent gets it, with nothing said twice.
import type { Report } from "../api/reports";
import type { Advice } from "../findings/finding";

type Shorten = <Finding extends Partial<Advice>>(finding: Finding) => object[];

/** A consequence has the fix of its cause, which carries it. */
const inFull: Shorten = (finding) => [finding.consequence_of === undefined ? finding : { ...finding, fix: undefined }];

/** Only causes. One that the patch removes needs neither its edits nor its places. A passed check has no hint. */
const inBrief: Shorten = (finding) => {
  const { hint, fix, consequence_of, location: _location, related: _related, ...rest } = finding;
  if (hint === undefined || consequence_of !== undefined) return [];
  return fix ? [{ ...rest, fixed_by_patch: fix.title }] : inFull(finding);
};

export function reportForAgents(report: Report, isBrief: boolean): object {
  const shorten = isBrief ? inBrief : inFull;
  if ("result" in report) {
    const decisions = report.result.decisions.flatMap(shorten);
    return { ...report, result: isBrief ? { decisions } : { ...report.result, decisions } };
  }
  return { ...report, errors: report.errors.flatMap(shorten), warnings: report.warnings.flatMap(shorten) };
}
