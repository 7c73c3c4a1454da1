// Replays the fixtures and the rule examples that the package ships.
import { basename, dirname, join } from "node:path";
import { CAMPAIGN_RULES } from "../campaign/rules";
import { DATAFLOW_RULES } from "../dataflow/rules";
import type { RuleDoc } from "../findings/rule";
import { Unreadable } from "../source/file";
import { diskFiles } from "../workspace/disk";
import type { Options } from "../workspace/options";
import { Workspace } from "../workspace/workspace";
import { validateFixtureDir } from "./campaigns";
import { EXAMPLE_PROJECTS } from "./explain";
import { inspect } from "./inspect";
import { itemsIn } from "./reports";

export interface DemoRow {
  validator: "dataflow" | "campaign";
  status: "pass" | "fail";
  case_count: number;
  passed_case_count: number;
  /** The fixtures that did not behave as they state. */
  failed_cases: string[];
}

export interface DemoReport {
  status: "pass" | "fail";
  rows: DemoRow[];
}

export interface AuditReport extends DemoReport {
  rule_count: number;
  rules_without_fixture: string[];
  misbehaving_examples: string[];
}

interface Replayed {
  readonly name: string;
  readonly met: boolean;
  readonly fired: readonly string[];
}

/** The bundles lie in `dist/`. */
const PACKAGE = dirname(__dirname);
const FIXTURES = join(PACKAGE, "tests", "fixtures");

function optionsFor(project: string, more: Options): Options {
  const folder = join(PACKAGE, EXAMPLE_PROJECTS[project as keyof typeof EXAMPLE_PROJECTS] ?? project);
  return { ...more, cwd: folder, root: folder, noRegistry: project === "plain" };
}

function filesIn(folder: string, extension: string): string[] {
  const names = diskFiles(PACKAGE).list(join(FIXTURES, folder));
  return names.filter((name) => name.endsWith(extension)).map((name) => join(FIXTURES, folder, name));
}

/** A dataflow fixture states its exact codes, and any options, in `# key: value` comments. */
function replayDataflows(): Replayed[] {
  const workspaces = new Map<string, Workspace>();
  return [...filesIn("graphs/bad", ".yaml"), ...filesIn("graphs/good", ".yaml")].map((path) => {
    const file = diskFiles(PACKAGE).read(path);
    const stated = (key: string) =>
      file instanceof Unreadable ? undefined : new RegExp(`^\\W?# ${key}: *(.*)`, "m").exec(file.text)?.[1]?.trim();
    const options = optionsFor(stated("project") ?? "tabletop", { embodiment: stated("embodiment") });
    const workspace = workspaces.get(JSON.stringify(options)) ?? new Workspace(options);
    workspaces.set(JSON.stringify(options), workspace);
    const items = itemsIn(inspect(workspace, path).report);
    const isExact = (severity: string): boolean => {
      const codes = new Set(items.filter((item) => item.severity === severity).map((item) => item.code));
      return [...codes].sort().join(" ") === (stated(`${severity}s`) ?? "").split(" ").sort().join(" ");
    };
    const isFiledRightly = items.length > 0 === (basename(dirname(path)) === "bad");
    return {
      name: basename(path),
      met: isExact("error") && isExact("warning") && isFiledRightly,
      fired: items.map((item) => item.code),
    };
  });
}

function replayCampaigns(): Replayed[] {
  const replay = (folder: string, requireExistingPlan: boolean) =>
    validateFixtureDir(join(FIXTURES, "campaigns", folder), optionsFor("campaigns", { requireExistingPlan })).cases;
  const firedIn = ({ result }: ReturnType<typeof replay>[number]): string[] =>
    result.decisions.filter(({ outcome }) => outcome !== "ok").map(({ rule_id }) => rule_id);
  return [
    ...[...replay("required", false), ...replay("rules", false), ...replay("existing_plan", true)].map((each) => ({
      name: each.case_id,
      met: each.expectation_met,
      fired: firedIn(each),
    })),
    // An unreadable file cannot state an expectation, so its folder does.
    ...replay("unreadable", false).map((each) => ({
      name: each.case_id,
      met: firedIn(each).join() === "CR000",
      fired: firedIn(each),
    })),
  ];
}

function rowFor(validator: DemoRow["validator"], cases: readonly Replayed[]): DemoRow {
  const failed_cases = cases.filter(({ met }) => !met).map(({ name }) => name);
  const status = cases.length > 0 && failed_cases.length === 0 ? "pass" : "fail";
  return {
    validator,
    status,
    case_count: cases.length,
    passed_case_count: cases.length - failed_cases.length,
    failed_cases,
  };
}

function replayAll(): { report: DemoReport; fired: Set<string> } {
  const [dataflows, campaigns] = [replayDataflows(), replayCampaigns()];
  const rows = [rowFor("dataflow", dataflows), rowFor("campaign", campaigns)];
  const status = rows.every((row) => row.status === "pass") ? "pass" : "fail";
  return { report: { status, rows }, fired: new Set([...dataflows, ...campaigns].flatMap((each) => each.fired)) };
}

/** Replays the fixtures of both validators. */
export function runDemo(): DemoReport {
  return replayAll().report;
}

function examplesBehave({ code, examples }: RuleDoc, name: string, options: Options): boolean {
  const workspace = new Workspace(options);
  const [bad, good] = [examples.bad, examples.good].map((text) => inspect(workspace, name, text).report);
  return !!bad && !!good && itemsIn(bad).some((item) => item.code === code) && itemsIn(good).length === 0;
}

/** The demo, and also: each rule has a fixture that makes it fire, and examples that behave as stated. */
export function auditControllerCoverage(): AuditReport {
  const { report, fired } = replayAll();
  const rules = [...DATAFLOW_RULES, ...CAMPAIGN_RULES];
  const misbehaving = [
    ...DATAFLOW_RULES.filter((rule) => {
      const { project = "tabletop", embodiment } = rule.examples.setup ?? {};
      return !examplesBehave(
        rule,
        project === "plain" ? "example.yaml" : "graphs/example.yaml",
        optionsFor(project, { embodiment }),
      );
    }),
    ...CAMPAIGN_RULES.filter(
      (rule) => !examplesBehave(rule, "example.json", optionsFor("campaigns", rule.examples.setup ?? {})),
    ),
  ];
  const rules_without_fixture = rules.map(({ code }) => code).filter((code) => !fired.has(code));
  const isSound = report.status === "pass" && rules_without_fixture.length + misbehaving.length === 0;
  return {
    status: isSound ? "pass" : "fail",
    rows: report.rows,
    rule_count: rules.length,
    rules_without_fixture,
    misbehaving_examples: misbehaving.map(({ code }) => code),
  };
}
