// The commands that print one report: the registry's, the fixtures' and the rules'.

import { replayFolder } from "../api/campaigns";
import { auditReport, demoReport } from "../api/demo";
import { explain, listRules } from "../api/explain";
import { sourcesOf } from "../api/inspection";
import { lintRegistryOf, searchRegistryOf, type WithFaults } from "../api/registry";
import { findingsIn, type LintReport, type RegistryQuery } from "../api/reports";
import { count } from "../findings/wording";
import { nodeHost } from "../host/node-host";
import { formatDemo, formatExplanation, formatMatches, formatMatrix, formatRules } from "../report/listings";
import { jsonLine } from "../report/printable";
import { formatSummary } from "../report/summary";
import { formatFindings } from "../report/text";
import { UsageError } from "../source/usage-error";
import { Workspace } from "../workspace/workspace";
import { stdoutColors } from "./colors";
import type { Flags } from "./flags";
import { EXIT, print } from "./terminal";

function conclude<Result>(report: Result, isOk: boolean, { json }: Flags, asText: (report: Result) => string): void {
  print(json ? jsonLine(report) : asText(report));
  process.exitCode = isOk ? EXIT.ok : EXIT.notOk;
}

function findingsText({ report, faults }: WithFaults<Partial<LintReport>>, what: string): string {
  const findings = findingsIn({ errors: report.errors ?? [], warnings: report.warnings ?? [] });
  return (
    formatFindings(findings, "", sourcesOf(faults), stdoutColors()) + formatSummary(findings, what, stdoutColors())
  );
}

export function lint(flags: Flags): void {
  const outcome = lintRegistryOf(new Workspace(nodeHost(), flags));
  conclude(outcome.report, outcome.report.ok, flags, ({ checked }) =>
    findingsText(outcome, count(checked, "manifest")),
  );
}

export function search(flags: Flags & RegistryQuery): void {
  const outcome = searchRegistryOf(new Workspace(nodeHost(), flags), flags);
  const { report } = outcome;
  conclude(report, report.ok, flags, () => (report.ok ? formatMatches(report) : findingsText(outcome, "the registry")));
}

export function replayFixtures(folder: string | undefined, flags: Flags): void {
  if (folder === undefined) throw new UsageError("name the folder of fixtures with --input");
  const matrix = replayFolder(new Workspace(nodeHost(), flags), folder);
  conclude(matrix, matrix.status === "pass", flags, formatMatrix);
}

export function demo(flags: Flags & { audit?: boolean }): void {
  const report = flags.audit ? auditReport(nodeHost) : demoReport(nodeHost);
  conclude(report, report.status === "pass", flags, formatDemo);
}

export function explainRule(code: string | undefined, flags: Flags): void {
  if (code === undefined) conclude({ rules: listRules() }, true, flags, ({ rules }) => formatRules(rules));
  else conclude(explain(code), true, flags, formatExplanation);
}
