// The commands that print one report: the registry's, the fixtures' and the rules'.
import type { Command } from "commander";
import { count } from "../findings/wording";
import { validateFixtureDir } from "../library/campaigns";
import { auditControllerCoverage, runDemo } from "../library/demo";
import { explain, listRules } from "../library/explain";
import { sourcesOf } from "../library/inspect";
import { lintRegistryOf, searchRegistryOf, type WithFaults } from "../library/registry";
import { itemsIn, type LintReport, type RegistryQuery } from "../library/reports";
import { jsonLine } from "../report/inert";
import { formatDemo, formatExplanation, formatMatches, formatMatrix, formatRules } from "../report/listings";
import { UsageError } from "../workspace/usage-error";
import { Workspace } from "../workspace/workspace";
import { type Flags, withCampaignFlags, withJson, withPython, withRoot } from "./flags";
import { colorsFor, EXIT, print } from "./terminal";

async function conclude<Result>(
  report: Result,
  isOk: boolean,
  { json }: Flags,
  asText: (report: Result) => string | Promise<string>,
): Promise<void> {
  print(json ? jsonLine(report) : await asText(report));
  process.exitCode ||= isOk ? EXIT.ok : EXIT.notOk;
}

async function findingsText(
  { report, faults }: WithFaults<Partial<Pick<LintReport, "errors" | "warnings">>>,
  what: string,
): Promise<string> {
  const { formatItems, formatSummary } = await import("../report/text");
  const [items, colors] = [
    itemsIn({ errors: report.errors ?? [], warnings: report.warnings ?? [] }),
    colorsFor(process.stdout),
  ];
  return formatItems(items, "", sourcesOf(faults), colors) + formatSummary(items, what, colors);
}

export function addRegistry(program: Command): void {
  const registry = program.command("registry").description("check or search the registry of node manifests");
  withRoot(withJson(registry.command("lint").description("check every manifest and the vocabulary"))).action(
    (flags: Flags) => {
      const outcome = lintRegistryOf(new Workspace(flags));
      return conclude(outcome.report, outcome.report.ok, flags, ({ checked }) =>
        findingsText(outcome, count(checked, "manifest")),
      );
    },
  );
  const search = registry
    .command("search")
    .description("find the nodes that provide a capability")
    .requiredOption("--provides <capability>", "the capability to look for")
    .option("--embodiment <name>", "only nodes that support this robot")
    .option("--installed", "only nodes that can launch here");
  withPython(withRoot(withJson(search))).action((flags: Flags & RegistryQuery) => {
    const outcome = searchRegistryOf(new Workspace(flags), flags);
    const { report } = outcome;
    return conclude(report, report.ok, flags, () =>
      report.ok ? formatMatches(report) : findingsText(outcome, "the registry"),
    );
  });
}

export function addFixtureCommands(program: Command): void {
  const fixtures = program
    .command("validate-fixtures")
    .description("replay a folder of campaigns against the verdicts that they declare")
    .argument("[dir]", "the folder")
    .option("--input <dir>", "the same as the positional folder");
  withCampaignFlags(withRoot(withJson(fixtures))).action(
    (positional: string | undefined, flags: Flags & { input?: string }) => {
      const folder = flags.input ?? positional;
      if (folder === undefined) throw new UsageError("name the folder of fixtures with --input");
      const matrix = validateFixtureDir(folder, flags);
      return conclude(matrix, matrix.status === "pass", flags, formatMatrix);
    },
  );
  withJson(program.command("demo").description("replay the fixtures that the package ships"))
    .option("--audit", "also require a fixture and sound examples for each rule")
    .action((flags: Flags & { audit?: boolean }) => {
      const report = flags.audit ? auditControllerCoverage() : runDemo();
      return conclude(report, report.status === "pass", flags, formatDemo);
    });
}

export function addExplain(program: Command): void {
  withJson(
    program
      .command("explain")
      .description("explain a rule, or list them all")
      .argument("[code]", "such as ORACLE_LEAK or CR012"),
  ).action((code: string | undefined, flags: Flags) =>
    code === undefined
      ? conclude({ rules: listRules() }, true, flags, ({ rules }) => formatRules(rules))
      : conclude(explain(code), true, flags, formatExplanation),
  );
}
