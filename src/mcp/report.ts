// A report as an agent gets it: the same fields, with nothing said twice.
import type { Report } from "../api/reports";
import type { Advice } from "../findings/finding";
import { forAgents } from "./wording";

/** A consequence has the fix of its cause, which carries it. */
function shortened<Finding extends Partial<Advice>>(finding: Finding): Finding {
  const copy = { ...finding };
  if (copy.consequence_of !== undefined) delete copy.fix;
  if (copy.hint !== undefined) copy.hint = forAgents(copy.hint);
  if (copy.fix) copy.fix = { ...copy.fix, title: forAgents(copy.fix.title) };
  return copy;
}

export function reportForAgents(report: Report): Report {
  if ("result" in report)
    return { ...report, result: { ...report.result, decisions: report.result.decisions.map(shortened) } };
  const unchecked = report.unchecked?.map((each) => ({ ...each, reason: forAgents(each.reason) }));
  return {
    ...report,
    errors: report.errors.map(shortened),
    warnings: report.warnings.map(shortened),
    ...(unchecked && { unchecked }),
  };
}
