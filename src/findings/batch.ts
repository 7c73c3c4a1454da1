// The remedies of several faults in one trial.
import { groupBy } from "../graph/digraph";
import { type Edit, normalize } from "../source/edits";
import type { Change } from "./candidates";
import type { RuledFault } from "./rule";
import { type Examined, type Focus, type Trial, tryEdits } from "./trial";

export interface Batch {
  readonly causes: readonly RuledFault[];
  readonly edits: readonly Edit[];
}

/** The same changes, where all that add to one list are one. Each alone would make or rewrite that list. */
export function joinAppends(changes: readonly Change[]): Batch[] {
  const groups = groupBy(changes, (change) => change.appends?.list ?? change);
  return Array.from(groups.values(), (group) => {
    const items = [...new Set(group.flatMap(({ appends }) => appends?.item ?? []))];
    return { causes: group.map(({ cause }) => cause), edits: group[0].appends?.edits(items) ?? group[0].edits };
  });
}

/** Nothing unless the edits together remove every cause, and bring no new error. */
export function tryTogether(graph: Examined, batches: readonly Batch[], focus?: Focus): Trial | undefined {
  const edits = normalize(batches.flatMap((batch) => batch.edits));
  if (!edits?.length) return undefined;
  const trial = tryEdits(graph, edits, focus);
  const removesAll = batches.every(({ causes }) => causes.every((cause) => trial.removed.has(cause)));
  return removesAll && trial.newErrors.length === 0 ? trial : undefined;
}
