// Replays the fixtures and the rule examples that the package ships.

import { basename, dirname, join } from "node:path";
import { CAMPAIGN_RULES } from "../campaign/rules";
import type { RegistryRule } from "../dataflow/rule";
import { DATAFLOW_RULES } from "../dataflow/rules";
import { MACHINE_RULES } from "../dataflow/rules/machine";
import { REGISTRY_RULES } from "../dataflow/rules/registry";
import type { RuleDoc } from "../findings/rule";
import type { HostAt } from "../host/host";
import { overlay } from "../host/overlay";
import { ifReadable } from "../source/file";
import { memoize } from "../source/memo";
import type { Options } from "../workspace/options";
import { hasRegistry } from "../workspace/root";
import { Workspace } from "../workspace/workspace";
import { replayFolder } from "./campaigns";
import { exampleMachine } from "./example-machine";
import { exampleFolder } from "./explain";
import { inspect } from "./inspect";
import { openGraph } from "./inspection";
import { inspectHere, withMachine } from "./preflight";
import { lintRegistryOf } from "./registry";
import { type FlatFinding, findingsIn } from "./reports";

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

/** A project with no registry is checked in plain mode. */
function workspaceIn(hostAt: HostAt, project: string | undefined, options: Options, isPreflight = false): Workspace {
  const onDisk = hostAt(join(PACKAGE, exampleFolder(project)));
  const host = isPreflight ? exampleMachine(onDisk) : onDisk;
  const noRegistry = project !== "campaigns" && !hasRegistry(host.cwd, host);
  const usage = isPreflight ? { preflight: { uv: false } } : {};
  return new Workspace(host, { ...options, root: host.cwd, noRegistry }, usage);
}

function findingsOf(workspace: Workspace, name: string, text?: string): FlatFinding[] {
  const { report } = workspace.usage.preflight
    ? withMachine(inspectHere(openGraph(workspace, name, text)))
    : inspect(workspace, name, text);
  return findingsIn(report);
}

/** A dataflow fixture states its exact codes, and any options, in `# key: value` comments. */
function replayDataflows(hostAt: HostAt): Replayed[] {
  const host = hostAt(PACKAGE);
  const workspaceFor = memoize(
    (project: string | undefined, embodiment: string | undefined, isPreflight: boolean) =>
      workspaceIn(hostAt, project, { embodiment }, isPreflight),
    (...keys) => keys,
  );
  return ["bad", "good", "preflight"]
    .map((kind) => join(FIXTURES, "graphs", kind))
    .flatMap((folder) => host.list(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".yaml"))
    .map((path) => {
      const text = ifReadable(host.read(path))?.text ?? "";
      const stated = (key: string) => new RegExp(`^\\W?# ${key}: *(.*)`, "m").exec(text)?.[1]?.trim();
      const kind = basename(dirname(path));
      const findings = findingsOf(workspaceFor(stated("project"), stated("embodiment"), kind === "preflight"), path);
      const isExact = (severity: string): boolean => {
        const codes = new Set(findings.flatMap((finding) => (finding.severity === severity ? finding.code : [])));
        return [...codes].sort().join(" ") === (stated(`${severity}s`) ?? "").split(" ").sort().join(" ");
      };
      const isFiledRightly = findings.length > 0 === (kind !== "good");
      return {
        name: basename(path),
        met: isExact("error") && isExact("warning") && isFiledRightly,
        fired: findings.map((finding) => finding.code),
      };
    });
}

function replayCampaigns(hostAt: HostAt): Replayed[] {
  return ["required", "rules", "existing_plan", "unreadable"].flatMap((folder) => {
    const workspace = workspaceIn(hostAt, "campaigns", { requireExistingPlan: folder === "existing_plan" });
    return replayFolder(workspace, join(FIXTURES, "campaigns", folder)).cases.map((each) => {
      const fired = each.result.decisions.filter(({ outcome }) => outcome !== "ok").map(({ rule_id }) => rule_id);
      // An unreadable file cannot state an expectation, so its folder does.
      const met = folder === "unreadable" ? fired.join() === "CR000" : each.expectation_met;
      return { name: each.case_id, met, fired };
    });
  });
}

function rowFor(validator: DemoRow["validator"], cases: readonly Replayed[]): DemoRow {
  const failed_cases = cases.filter(({ met }) => !met).map(({ name }) => name);
  const status = cases.length > 0 && failed_cases.length === 0 ? "pass" : "fail";
  const passed_case_count = cases.length - failed_cases.length;
  return { validator, status, case_count: cases.length, passed_case_count, failed_cases };
}

function replayAll(hostAt: HostAt): { report: DemoReport; fired: Set<string> } {
  const [dataflows, campaigns] = [replayDataflows(hostAt), replayCampaigns(hostAt)];
  const rows = [rowFor("dataflow", dataflows), rowFor("campaign", campaigns)];
  const status = rows.every((row) => row.status === "pass") ? "pass" : "fail";
  return { report: { status, rows }, fired: new Set([...dataflows, ...campaigns].flatMap((each) => each.fired)) };
}

export function demoReport(hostAt: HostAt): DemoReport {
  return replayAll(hostAt).report;
}

function examplesBehave({ code, examples }: RuleDoc, name: string, workspace: Workspace): boolean {
  const [bad, good] = [examples.bad, examples.good].map((text) => findingsOf(workspace, name, text));
  // To stay short, the examples of other rules give their barrier no plan.
  const isLeftOut = (finding: FlatFinding): boolean =>
    finding.code !== code && finding.code === "TURN_PLAN_ABSENT" && finding.severity === "warning";
  return !!bad?.some((finding) => finding.code === code) && !!good?.every(isLeftOut);
}

function lintExamplesBehave({ code, examples }: RegistryRule, hostAt: HostAt): boolean {
  const { file = "", badFile = file, appends } = examples.setup ?? {};
  const host = hostAt(join(PACKAGE, exampleFolder()));
  const lint = (name: string, text: string) => {
    const path = join(host.cwd, name);
    const before = (appends && ifReadable(host.read(path))?.text) ?? "";
    const changed = overlay(host, new Map([[path, before + text]]));
    return findingsIn(lintRegistryOf(new Workspace(changed, { root: host.cwd })).report);
  };
  return lint(badFile, examples.bad).some(({ rule }) => rule === code) && lint(file, examples.good).length === 0;
}

export function auditReport(hostAt: HostAt): AuditReport {
  const { report, fired } = replayAll(hostAt);
  const rules = [...DATAFLOW_RULES, ...MACHINE_RULES, ...CAMPAIGN_RULES];
  const misbehaving = [
    ...DATAFLOW_RULES.filter((rule) => {
      const { project, embodiment } = rule.examples.setup ?? {};
      const workspace = workspaceIn(hostAt, project, { embodiment });
      return !examplesBehave(rule, workspace.options.noRegistry ? "example.yaml" : "graphs/example.yaml", workspace);
    }),
    ...MACHINE_RULES.filter(
      (rule) => !examplesBehave(rule, "example.yaml", workspaceIn(hostAt, rule.examples.setup?.project, {}, true)),
    ),
    ...REGISTRY_RULES.filter((rule) => !lintExamplesBehave(rule, hostAt)),
    ...CAMPAIGN_RULES.filter(
      (rule) => !examplesBehave(rule, "example.json", workspaceIn(hostAt, "campaigns", rule.examples.setup ?? {})),
    ),
  ];
  const rules_without_fixture = rules.map(({ code }) => code).filter((code) => !fired.has(code));
  const isSound = report.status === "pass" && rules_without_fixture.length + misbehaving.length === 0;
  return {
    status: isSound ? "pass" : "fail",
    rows: report.rows,
    rule_count: rules.length + REGISTRY_RULES.length,
    rules_without_fixture,
    misbehaving_examples: misbehaving.map(({ code }) => code),
  };
}
