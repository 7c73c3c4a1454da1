// The commands that print one report: the registry's, the fixtures' and the rules'.
import { count } from "../findings/wording";
import { validateFixtureDir } from "../library/campaigns";
import { auditControllerCoverage, runDemo } from "../library/demo";
import { explain, listRules } from "../library/explain";
import { sourcesOf } from "../library/inspection";
import { lintRegistryOf, searchRegistryOf, type WithFaults } from "../library/registry";
import { itemsIn, type LintReport, type RegistryQuery } from "../library/reports";
import { jsonLine } from "../report/inert";
import { formatDemo, formatExplanation, formatMatches, formatMatrix, formatRules } from "../report/listings";
import { formatSummary } from "../report/summary";
import { formatItems } from "../report/text";
import { UsageError } from "../workspace/usage-error";
import { Workspace } from "../workspace/workspace";
import { stdoutColors } from "./colors";
import type { Flags } from "./flags";
import { EXIT, print } from "./terminal";

function conclude<Result>(report: Result, isOk: boolean, { json }: Flags, asText: (report: Result) => string): void {
  print(json ? jsonLine(report) : asText(report));
  process.exitCode = isOk ? EXIT.ok : EXIT.notOk;
}

function findingsText({ report, faults }: WithFaults<Partial<LintReport>>, what: string): string {
  const items = itemsIn({ errors: report.errors ?? [], warnings: report.warnings ?? [] });
  return formatItems(items, "", sourcesOf(faults), stdoutColors()) + formatSummary(items, what, stdoutColors());
}

export function lint(flags: Flags): void {
  const outcome = lintRegistryOf(new Workspace(flags));
  conclude(outcome.report, outcome.report.ok, flags, ({ checked }) =>
    findingsText(outcome, count(checked, "manifest")),
  );
}

export function search(flags: Flags & RegistryQuery): void {
  const outcome = searchRegistryOf(new Workspace(flags), flags);
  const { report } = outcome;
  conclude(report, report.ok, flags, () => (report.ok ? formatMatches(report) : findingsText(outcome, "the registry")));
}

export function replayFixtures(folder: string | undefined, flags: Flags): void {
  if (folder === undefined) throw new UsageError("name the folder of fixtures with --input");
  const matrix = validateFixtureDir(folder, flags);
  conclude(matrix, matrix.status === "pass", flags, formatMatrix);
}

export function demo(flags: Flags & { audit?: boolean }): void {
  const report = flags.audit ? auditControllerCoverage() : runDemo();
  conclude(report, report.status === "pass", flags, formatDemo);
}

export function explainRule(code: string | undefined, flags: Flags): void {
  if (code === undefined) conclude({ rules: listRules() }, true, flags, ({ rules }) => formatRules(rules));
  else conclude(explain(code), true, flags, formatExplanation);
}
