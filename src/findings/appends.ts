import { groupBy } from "../graph/digraph";
import type { Edit } from "../source/edits";
import type { Remedy, RuledFault } from "./rule";

export interface Change extends Pick<Remedy, "edits" | "appends"> {
  readonly cause: RuledFault;
}

export interface Batch {
  readonly causes: readonly RuledFault[];
  readonly edits: readonly Edit[];
}

/** The same changes, where all that add to one list are one. Each alone would make or rewrite that list. */
export function joinAppends(changes: readonly Change[]): Batch[] {
  const groups = groupBy(changes, (change) => change.appends?.list ?? change);
  return Array.from(groups.values(), (group) => {
    const items = [...new Set(group.flatMap(({ appends }) => appends?.item ?? []))];
    return { causes: group.map(({ cause }) => cause), edits: group[0]?.appends?.edits(items) ?? group[0]?.edits ?? [] };
  });
}
