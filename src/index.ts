// The public API. Whatever is exported here is a promise to every later release.
import {
  type CampaignOptions,
  type FixtureCase,
  type FixtureMatrix,
  judgeObject,
  readObject,
  replay,
  replayFolder,
} from "./api/campaigns";
import { type AuditReport, auditReport, type DemoReport, demoReport } from "./api/demo";
import { descriptionOf } from "./api/describe";
import type { Description } from "./api/descriptions";
import { inspect } from "./api/inspect";
import { withPlanWritten } from "./api/inspect-dataflow";
import { changesFor, openGraph } from "./api/inspection";
import { inspectHere, withMachine } from "./api/preflight";
import { lintRegistryOf } from "./api/registry";
import type { LintReport, RegistryQuery, Report, SearchReport } from "./api/reports";
import { searchRegistryOf } from "./api/search";
import type { ValidationResult } from "./campaign/result";
import { nodeHost } from "./host/node-host";
import { formatPatch } from "./report/patch";
import type { Options } from "./workspace/options";
import { Workspace } from "./workspace/workspace";

export type { CampaignOptions, FixtureCase, FixtureMatrix } from "./api/campaigns";
export type { AuditReport, DemoReport, DemoRow } from "./api/demo";
export type { CampaignDescription, DataflowDescription, Description } from "./api/descriptions";
export { type Explanation, explain, listRules } from "./api/explain";
export type {
  CampaignReport,
  DataflowReport,
  LintReport,
  MachineReport,
  RegistryMatch,
  RegistryQuery,
  Report,
  SearchReport,
} from "./api/reports";
export { SAFE_PARALLELISM } from "./campaign/policy";
export { type CampaignResult, type Decision, ValidationResult } from "./campaign/result";
export type { Finding, Fix, Related } from "./findings/finding";
export type { Location } from "./source/file";
export { UsageError } from "./source/usage-error";
export type { Options } from "./workspace/options";

const open = (options: Options): Workspace => new Workspace(nodeHost(options?.cwd), options);

export interface Validator {
  validateFile(path: string): Report;
  /** Judges `text` as if it were saved at `path`. */
  validateText(text: string, path: string): Report;
  /** Every proven fix for a file, or for `text` in its place, as one unified diff. Empty when there is none. */
  patch(path: string, text?: string): string;
}

/** For many graphs, or one graph many times: a registry is parsed again only when its files have changed. */
export function createValidator(options: Options = {}): Validator {
  const workspace = open(options);
  return {
    validateFile: (path) => withPlanWritten(inspect(workspace, path)).report,
    validateText: (text, path) => withPlanWritten(inspect(workspace, path, text)).report,
    patch: (path, text) => formatPatch(changesFor(inspect(workspace, path, text))),
  };
}

/** A bad graph gives a report. Only a bad config throws, with a `UsageError`. */
export function validateFile(path: string, options?: Options): Report {
  return createValidator(options).validateFile(path);
}

/** Judges `text` as if it were saved at `path`, whose extension and folder matter as a file's would. */
export function validateText(text: string, path: string, options?: Options): Report {
  return createValidator(options).validateText(text, path);
}

export interface PreflightOptions extends Options {
  /** dora will be started with `--uv`. */
  uv?: boolean | undefined;
}

/** `validateFile`, and whether each node would start on this machine now. It starts `dora`, uv and the nodes' Pythons. */
export function preflightFile(path: string, options: PreflightOptions = {}): Report {
  const usage = { singleRun: true, preflight: { uv: options?.uv === true } };
  const workspace = new Workspace(nodeHost(options?.cwd), options, usage);
  const opened = openGraph(workspace, path);
  return withMachine(withPlanWritten(opened.dialect === "campaign" ? inspect(workspace, path) : inspectHere(opened)))
    .report;
}

/** The graph as it was resolved, valid or not. A launcher must look at `ok`. */
export function describeFile(path: string, options: Options = {}): Description {
  return descriptionOf(inspect(open(options), path));
}

export function lintRegistry(options: Options = {}): LintReport {
  return lintRegistryOf(open(options)).report;
}

export function searchRegistry(query: RegistryQuery = {}, options: Options = {}): SearchReport {
  return searchRegistryOf(open(options), query).report;
}

/** Judges a plain object. It changes nothing, and reads a config only when `root` or `config` is given. */
export function validateCampaign(campaign: unknown, options: CampaignOptions = {}): ValidationResult {
  return judgeObject(open(options), campaign);
}

/** Reads one JSON object. Throws a `UsageError` for a file that CR000 would reject. */
export function loadCampaign(path: string): Record<string, unknown> {
  return readObject(nodeHost(), path);
}

/** Judges a file, and compares the verdict with the `expected_ok` and `expected_rules` in it. */
export function validateCampaignFile(path: string, options: CampaignOptions = {}): FixtureCase {
  return replay(open(options), path);
}

/** Replays each `*.json` of a folder, in name order. It passes when there is a case, and each meets its expectation. */
export function validateFixtureDir(folder: string, options: CampaignOptions = {}): FixtureMatrix {
  return replayFolder(open(options), folder);
}

/** Replays the fixtures of both validators. */
export function runDemo(): DemoReport {
  return demoReport(nodeHost);
}

/** The demo, and also: each rule has a fixture that makes it fire, and examples that behave as stated. */
export function auditControllerCoverage(): AuditReport {
  return auditReport(nodeHost);
}
