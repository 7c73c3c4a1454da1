import type { Inspection } from "../api/inspection";
import type { FlowFault } from "../dataflow/dora/notes";

/** Why a graph's errors may be no mistakes. A tip then names the setting that says so. */
export interface TipFacts {
  /** It has a form of another version, and nothing says which dora the project uses. */
  readonly isForOlderDora: boolean;
  /** The refused keys that are like no field, and so may be fields of a newer dora. */
  readonly unknownFields: readonly string[];
}

export function tipFactsOf(examined: Inspection["examined"]): TipFacts {
  const errors: FlowFault[] = examined.faults.filter(({ severity }) => severity === "error");
  const dora = examined.flow?.dora;
  const fields = errors.flatMap(({ unknownField, near }) => (unknownField && !near?.().length ? unknownField : []));
  return {
    isForOlderDora: dora?.isAssumed === true && errors.some(({ isForOtherDora }) => isForOtherDora),
    unknownFields: dora?.isAtLeast("1") ? [...new Set(fields)].filter((field) => /^[\w-]+$/.test(field)) : [],
  };
}
