import type { Inspection } from "../api/inspection";
import type { FlatFinding } from "../api/reports";
import type { FlowFault } from "../dataflow/dora/notes";

/** What the end of a run needs to know of a graph. The last two say why its errors may be no mistakes, for a tip. */
export function outcomeOf({ report, examined, file, project }: Inspection, findings: readonly FlatFinding[]) {
  const errors: FlowFault[] = examined.faults.filter(({ severity }) => severity === "error");
  const dora = examined.flow?.dora;
  const fields = errors.flatMap(({ unknownField, near }) => (unknownField && !near?.().length ? unknownField : []));
  return {
    graph: report.graph,
    path: file.path,
    config: project.config,
    configPath: project.configPath,
    ok: report.ok,
    findings,
    unchecked: ("unchecked" in report && report.unchecked) || [],
    /** It has a form of another version, and nothing says which dora the project uses. */
    isForOlderDora: dora?.isAssumed === true && errors.some(({ isForOtherDora }) => isForOtherDora),
    /** The refused keys that are like no field, and so may be fields of a newer dora. */
    unknownFields: dora?.isAtLeast("1") ? [...new Set(fields)].filter((field) => /^[\w-]+$/.test(field)) : [],
  };
}

export type GraphOutcome = ReturnType<typeof outcomeOf>;
