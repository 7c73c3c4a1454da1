// The one stage between the rules and a report, for both kinds of graph: it drops, promotes and limits faults.
import { type SourceFile, Unreadable } from "../source/file";
import { MAX_FINDINGS } from "../source/limits";
import type { RuledFault } from "./rule";

export interface Filter {
  /** Warnings become errors. */
  readonly strict: boolean;
  readonly ignoredWarnings: readonly string[];
  /** Whether the graph's own comments silence this warning. */
  readonly isSilenced?: (warning: RuledFault) => boolean;
}

export interface Filtered {
  readonly faults: RuledFault[];
  /** Why the list stops early, if it does. The graph must then fail. */
  readonly overflow?: Unreadable;
}

/** No error is ever dropped. `found` is read only as far as the limit. */
export function filterFaults(found: Iterable<RuledFault>, filter: Filter, graph: SourceFile): Filtered {
  const faults: RuledFault[] = [];
  for (const fault of found) {
    const isWarning = fault.severity === "warning";
    if (isWarning && (filter.ignoredWarnings.includes(fault.code) || filter.isSilenced?.(fault))) continue;
    if (faults.length === MAX_FINDINGS) {
      const detail = `the report stops at its limit of ${MAX_FINDINGS} findings`;
      return { faults, overflow: new Unreadable(graph.top, detail, "Fix these, and validate again.") };
    }
    faults.push(isWarning && filter.strict ? { ...fault, severity: "error" } : fault);
  }
  return { faults };
}
