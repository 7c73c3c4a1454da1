// The commands that print one report.

import { replayFolder } from "../api/campaigns";
import { auditReport, demoReport } from "../api/demo";
import { descriptionOf } from "../api/describe";
import { explain, listRules } from "../api/explain";
import { inspect } from "../api/inspect";
import { formatDescription } from "../report/description";
import { findingLines } from "../report/lines";
import { formatDemo, formatExplanation, formatMatrix, formatRules } from "../report/listings";
import { UsageError } from "../source/usage-error";
import type { Flags } from "./flags";
import { hostAt, workspaceFor } from "./host";
import { conclude, printError } from "./terminal";

/** As with `graph`, the exit status says whether the file could be read, not whether it is ok. */
export function describe(path: string, flags: Flags): void {
  const inspection = inspect(workspaceFor(flags), path);
  const isRead = !!(inspection.examined.flow ?? inspection.examined.campaign);
  if (!isRead) printError(findingLines(inspection.report));
  conclude(descriptionOf(inspection), isRead, flags, (description) => (isRead ? formatDescription(description) : ""));
}

export function replayFixtures(folder: string | undefined, flags: Flags): void {
  if (folder === undefined) throw new UsageError("name the folder of fixtures with --input");
  const matrix = replayFolder(workspaceFor(flags), folder);
  conclude(matrix, matrix.status === "pass", flags, formatMatrix);
}

export function demo(flags: Flags & { audit?: boolean }): void {
  const report = flags.audit ? auditReport(hostAt) : demoReport(hostAt);
  conclude(report, report.status === "pass", flags, formatDemo);
}

export function explainRule(code: string | undefined, flags: Flags): void {
  if (code === undefined) conclude({ rules: listRules() }, true, flags, ({ rules }) => formatRules(rules));
  else conclude(explain(code), true, flags, formatExplanation);
}
