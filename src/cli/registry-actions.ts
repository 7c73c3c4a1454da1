import { initRegistryOf } from "../api/init";
import { sourcesOf } from "../api/inspection";
import { lockRegistryOf } from "../api/lock";
import { lintRegistryOf, type WithFaults } from "../api/registry";
import { findingsIn, type LintReport, type RegistryQuery } from "../api/reports";
import { searchRegistryOf } from "../api/search";
import { count } from "../findings/wording";
import { causesAmong } from "../report/causes";
import { formatInitialized, formatLocked, formatMatches } from "../report/registry";
import { formatSummary } from "../report/summary";
import { FindingList } from "../report/text";
import type { Flags } from "./flags";
import { workspaceFor } from "./host";
import { conclude, stdoutColors } from "./terminal";

function findingsText({ report, faults }: WithFaults<Partial<LintReport>>, what: string): string {
  const findings = findingsIn({ errors: report.errors ?? [], warnings: report.warnings ?? [] });
  const list = new FindingList(stdoutColors()).add(causesAmong(findings, ""), "", sourcesOf(faults));
  return list.format() + formatSummary(findings, what, list.colors);
}

export function init(graphs: readonly string[], flags: Flags): void {
  const outcome = initRegistryOf(workspaceFor(flags), graphs);
  const { report } = outcome;
  conclude(report, report.ok, flags, () =>
    report.errors.length > 0 ? findingsText(outcome, "nothing was written") : formatInitialized(report),
  );
}

export function lint(flags: Flags): void {
  const outcome = lintRegistryOf(workspaceFor(flags));
  const { report } = outcome;
  conclude(report, report.ok, flags, () => findingsText(outcome, count(report.checked, "manifest")));
}

export function search(flags: Flags & RegistryQuery): void {
  const outcome = searchRegistryOf(workspaceFor(flags), flags);
  const { report } = outcome;
  conclude(report, report.ok, flags, () => (report.ok ? formatMatches(report) : findingsText(outcome, "the registry")));
}

export function lock(flags: Flags): void {
  const outcome = lockRegistryOf(workspaceFor(flags));
  const { report } = outcome;
  conclude(report, report.ok, flags, () => (report.ok ? formatLocked(report) : findingsText(outcome, "the registry")));
}
