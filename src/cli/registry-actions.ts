import { initRegistryOf } from "../api/init";
import { sourcesOf } from "../api/inspection";
import { lockRegistryOf } from "../api/lock";
import { lintRegistryOf, type WithFaults } from "../api/registry";
import { findingsIn, type LintReport, type RegistryQuery } from "../api/reports";
import { searchRegistryOf } from "../api/search";
import { count } from "../findings/wording";
import { nodeHost } from "../host/node-host";
import { formatInitialized, formatLocked, formatMatches } from "../report/registry";
import { formatSummary } from "../report/summary";
import { formatFindings } from "../report/text";
import { Workspace } from "../workspace/workspace";
import { stdoutColors } from "./colors";
import { conclude } from "./conclude";
import type { Flags } from "./flags";

function findingsText({ report, faults }: WithFaults<Partial<LintReport>>, what: string): string {
  const findings = findingsIn({ errors: report.errors ?? [], warnings: report.warnings ?? [] });
  return (
    formatFindings(findings, "", sourcesOf(faults), stdoutColors()) + formatSummary(findings, what, stdoutColors())
  );
}

export function init(graphs: readonly string[], flags: Flags): void {
  const outcome = initRegistryOf(new Workspace(nodeHost(), flags, { singleRun: true }), graphs);
  const { report } = outcome;
  conclude(report, report.ok, flags, () =>
    report.errors.length > 0 ? findingsText(outcome, "nothing was written") : formatInitialized(report),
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

export function lock(flags: Flags): void {
  const outcome = lockRegistryOf(new Workspace(nodeHost(), flags));
  const { report } = outcome;
  conclude(report, report.ok, flags, () => (report.ok ? formatLocked(report) : findingsText(outcome, "the registry")));
}
