// Campaigns as plain objects and as fixtures.

import { basename, join, resolve } from "node:path";
import { examineCampaign, parseCampaign } from "../campaign/examine";
import { type CampaignResult, ENVELOPE, ValidationResult } from "../campaign/result";
import { readable, repeatedKeys } from "../campaign/rules/readable";
import { NO_PROOF } from "../findings/proof";
import { names } from "../findings/wording";
import type { Host } from "../host/host";
import { unreadable } from "../source/decode";
import { SourceFile, Unreadable } from "../source/file";
import { withSlashes } from "../source/files";
import { booleanOf, entryOf, itemsOf, scalarField, type Tree } from "../source/tree";
import { UsageError } from "../source/usage-error";
import { campaignSetting } from "../workspace/campaign-setting";
import { DEFAULT_CONFIG } from "../workspace/config";
import type { Options } from "../workspace/options";
import type { Workspace } from "../workspace/workspace";
import { decisionsOf, inspectCampaign } from "./inspect-campaign";
import { openGraph } from "./inspection";
import type { CampaignReport } from "./reports";

export type CampaignOptions = Pick<
  Options,
  "provider" | "workers" | "requireExistingPlan" | "root" | "config" | "strict" | "cwd"
>;

export interface FixtureCase {
  case_id: string;
  path: string;
  expected_ok: boolean;
  observed_ok: boolean;
  expectation_met: boolean;
  /** Why not, when it is not met. */
  mismatch?: string;
  provider: string;
  workers: number | string;
  result: CampaignResult;
}

export interface FixtureMatrix {
  schema_version: string;
  organ_id: string;
  status: "pass" | "fail";
  case_count: number;
  passed_case_count: number;
  cases: FixtureCase[];
}

function asFile(campaign: unknown): SourceFile | Unreadable {
  try {
    return new SourceFile("campaign", "campaign", JSON.stringify(campaign) ?? "null");
  } catch (error) {
    const detail = `the campaign is not JSON data: ${String(error).split("\n", 1).join("")}`;
    const hint = "Pass an object of strings, numbers, lists and objects, with no cycle.";
    return unreadable("campaign", "campaign", detail, hint);
  }
}

export function judgeObject(workspace: Workspace, campaign: unknown): ValidationResult {
  const isPlaced = (workspace.options.root ?? workspace.options.config) !== undefined;
  const project = isPlaced ? workspace.project() : { root: undefined, config: DEFAULT_CONFIG, files: workspace.host };
  const examined = examineCampaign(asFile(campaign), campaignSetting(workspace, project));
  return new ValidationResult(
    decisionsOf(examined, NO_PROOF).map(({ location: _, related: __, ...decision }) => decision),
  );
}

export function readObject(host: Host, path: string): Record<string, unknown> {
  const tree = parseCampaign(host.read(resolve(host.cwd, path), { name: path }));
  if (tree instanceof Unreadable) throw new UsageError(`${path}: ${tree.detail}`);
  for (const { detail } of repeatedKeys(tree)) throw new UsageError(`${path}: ${detail}`);
  return JSON.parse(tree.file.text) as Record<string, unknown>;
}

/** Why a fixture does not meet its expectation, if it does not. */
function mismatchIn(fixture: Tree | undefined, { ok, result }: CampaignReport): string | undefined {
  const rejecting = new Set(
    result.decisions.flatMap(({ outcome, rule_id }) => (outcome === "reject" ? [rule_id] : [])),
  );
  const [verdict, rules] = [entryOf(fixture, "expected_ok")?.value, entryOf(fixture, "expected_rules")?.value];
  if (rejecting.has(readable.code)) return "the fixture is unreadable";
  if (verdict && booleanOf(verdict) === undefined) return "`expected_ok` is neither true nor false";
  if ((booleanOf(verdict) ?? true) !== ok) return `it should be ${ok ? "rejected" : "ok"}`;
  if (rules && rules.kind !== "list") return "`expected_rules` is not a list";
  const expected = new Set(itemsOf(rules).map((rule) => (rule.kind === "scalar" ? rule.text.trim() : "")));
  const isExact = expected.size === rejecting.size && [...expected].every((rule) => rejecting.has(rule));
  return !rules || isExact
    ? undefined
    : `the rejecting rules should be ${names(expected)}, but are ${names(rejecting)}`;
}

export function replay(workspace: Workspace, path: string): FixtureCase {
  const { report, examined } = inspectCampaign(openGraph(workspace, path));
  const { ok, provider, workers, result } = report;
  const tree = examined.campaign?.tree;
  const mismatch = mismatchIn(tree, report);
  return {
    case_id: scalarField(tree, "case_id")?.text.trim() || basename(path, ".json"),
    path,
    expected_ok: booleanOf(scalarField(tree, "expected_ok")) ?? true,
    observed_ok: ok,
    expectation_met: !mismatch,
    ...(mismatch && { mismatch }),
    provider,
    workers,
    result,
  };
}

export function replayFolder(workspace: Workspace, folder: string): FixtureMatrix {
  const fixtures = workspace.host.list(resolve(workspace.cwd, folder)).filter((name) => name.endsWith(".json"));
  const cases = fixtures.map((name) => replay(workspace, withSlashes(join(folder, name))));
  const passed_case_count = cases.filter((each) => each.expectation_met).length;
  const status = cases.length > 0 && passed_case_count === cases.length ? "pass" : "fail";
  return { ...ENVELOPE, status, case_count: cases.length, passed_case_count, cases };
}
