import type { CampaignResult } from "../campaign/result";
import type { Unchecked } from "../dataflow/unchecked";
import type { Advice, Finding } from "../findings/finding";
import type { Severity } from "../findings/rule";

export interface DataflowReport {
  ok: boolean;
  /** The path as it was given. */
  graph: string;
  /** Null in plain mode. */
  root: string | null;
  errors: Finding[];
  warnings: Finding[];
  /** A non-attesting diagnostic: each pip distribution of the registry, with its installed version. */
  dist_state: Record<string, string | null>;
  /** The turn plans that were written. */
  written?: string[];
  /** The config file that was applied. */
  config?: string;
  /** What no rule could judge. It never changes the verdict. */
  unchecked?: Unchecked[];
  /** The dora that judged: a version, `"1"` for 1.x, or `"0"`. It is from a file, `flag`, `config` or `default`. */
  dora?: { version: string; from: string };
  /** Only from `preflight`. */
  machine?: MachineReport;
}

/** What dora would use here. A version is null where the program did not tell it. */
export interface MachineReport {
  dora: { path: string; version: string | null } | null;
  /** Each Python node whose interpreter is known, by its id. */
  nodes: Record<string, { python: string; version: string | null }>;
}

export interface CampaignReport {
  ok: boolean;
  graph: string;
  schema_version: string;
  organ_id: string;
  provider: string;
  /** Text only when the request is no number. */
  workers: number | string;
  result: CampaignResult;
  config?: string;
}

/** Only a campaign's report has `result`. */
export type Report = DataflowReport | CampaignReport;

/** A finding of either kind of graph, as reporters see it. */
export interface FlatFinding extends Advice {
  code: string;
  severity: Severity;
  subject: string;
  message: string;
}

export function findingsIn(report: Pick<DataflowReport, "errors" | "warnings"> | CampaignReport): FlatFinding[] {
  if ("result" in report) {
    return report.result.decisions.flatMap(({ rule_id: code, outcome, target: subject, hint, location, ...rest }) => {
      const severity = outcome === "warn" ? "warning" : "error";
      return hint && location ? [{ ...rest, code, severity, subject, hint, location }] : [];
    });
  }
  const items = (findings: Finding[], severity: Severity): FlatFinding[] =>
    findings.map(({ edge, node, detail, ...rest }) => ({
      ...rest,
      severity,
      subject: edge ?? node ?? "",
      message: detail,
    }));
  return [...items(report.errors, "error"), ...items(report.warnings, "warning")];
}

export interface LintReport {
  ok: boolean;
  /** The number of manifest files. */
  checked: number;
  errors: Finding[];
  warnings: Finding[];
}

/** With no filter, every manifest matches. */
export interface RegistryQuery {
  provides?: string | undefined;
  /** A manifest's id, or that of a further copy such as `camera-a2`. */
  id?: string | undefined;
  embodiment?: string | undefined;
  /** Leave out the nodes that cannot launch here. */
  installed?: boolean | undefined;
}

/** A whole manifest, and whether its source is there to launch. */
export interface RegistryMatch {
  [field: string]: unknown;
  id: string;
  launchable: boolean;
  /** The perception rungs at which each of its inputs can be fed. */
  rungs: string[];
  /** The variables without which its code fails at start, as far as that code shows. */
  required_env: string[];
}

export interface SearchReport {
  ok: boolean;
  matches: RegistryMatch[];
  /** Why the registry cannot be searched, unless `ok`. */
  errors?: Finding[];
  /** Why there is no match, or why Python could not be asked. */
  hint?: string;
}
