// The public API. Whatever is exported here is a promise to every later release.
import { inspect } from "./library/inspect";
import { changesFor } from "./library/inspection";
import { lintRegistryOf, searchRegistryOf } from "./library/registry";
import type { LintReport, RegistryQuery, Report, SearchReport } from "./library/reports";
import { formatPatch } from "./report/patch";
import type { Options } from "./workspace/options";
import { Workspace } from "./workspace/workspace";

export { SAFE_PARALLELISM } from "./campaign/policy";
export { type CampaignResult, type Decision, ValidationResult } from "./campaign/result";
export type { Finding, Fix, Related } from "./findings/finding";
export {
  type CampaignOptions,
  type FixtureCase,
  type FixtureMatrix,
  loadCampaign,
  validateCampaign,
  validateCampaignFile,
  validateFixtureDir,
} from "./library/campaigns";
export { type AuditReport, auditControllerCoverage, type DemoReport, type DemoRow, runDemo } from "./library/demo";
export { type Explanation, explain, listRules } from "./library/explain";
export type {
  CampaignReport,
  DataflowReport,
  LintReport,
  RegistryMatch,
  RegistryQuery,
  Report,
  SearchReport,
} from "./library/reports";
export type { Location } from "./source/file";
export type { Options } from "./workspace/options";
export { UsageError } from "./workspace/usage-error";

export interface Validator {
  validateFile(path: string): Report;
  /** Judges `text` as if it were saved at `path`. */
  validateText(text: string, path: string): Report;
  /** Every proven fix for a file, or for `text` in its place, as one unified diff. Empty when there is none. */
  patch(path: string, text?: string): string;
}

/** For many graphs, or one graph many times: a registry is parsed again only when its files have changed. */
export function createValidator(options: Options = {}): Validator {
  const workspace = new Workspace(options);
  return {
    validateFile: (path) => inspect(workspace, path).report,
    validateText: (text, path) => inspect(workspace, path, text).report,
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

export function lintRegistry(options: Options = {}): LintReport {
  return lintRegistryOf(new Workspace(options)).report;
}

export function searchRegistry(query: RegistryQuery, options: Options = {}): SearchReport {
  return searchRegistryOf(new Workspace(options), query).report;
}
