import type { Inspection } from "../api/inspection";
import type { SharedModules } from "../api/shared-modules";

export interface RunEnd {
  /** Why the run has no verdict on something. With any, it exits 2. */
  readonly failures: readonly string[];
  /** The number of graphs that `--changed-since` left out. */
  readonly unaffected: number;
}

export interface Printer {
  add(inspection: Inspection, shared?: SharedModules): void | Promise<void>;
  finish?(end: RunEnd): void | Promise<void>;
}
