import { type Edit, Revision } from "../source/edits";
import type { SourceFile } from "../source/file";
import type { RuledFault } from "./rule";

/** The codes of the warnings that are asked for. Other warnings may then be left out, but no error is. */
export type Focus = ReadonlySet<string>;

/** A graph with its faults, causes before their consequences. */
export interface Examined {
  readonly faults: readonly RuledFault[];
  /** The characters that one validation reads. */
  readonly size: number;
  /** Whether this graph, though it may be valid, has a side effect that `before` lacks. No fix may cause one. */
  hasSideEffectsSince?(before: Examined): boolean;
  /** The same graph with other text in some of its files, which are keyed by path. */
  revise(files: ReadonlyMap<string, SourceFile>, focus?: Focus): Examined;
}

function identity(fault: RuledFault, revision?: Revision): string {
  const place = fault.anchor ?? fault.at;
  return `${fault.code} ${revision ? revision.startOf(place) : place.start} ${place.file.path}`;
}

function tally(faults: readonly RuledFault[], revision?: Revision): Map<string, number> {
  const counts = new Map<string, number>();
  for (const fault of faults) {
    const key = identity(fault, revision);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

export interface Trial {
  readonly after: Examined;
  readonly revision: Revision;
  readonly removed: ReadonlySet<RuledFault>;
  /** The errors that the graph did not have before. A change holds only when there is none. */
  readonly newErrors: readonly RuledFault[];
  /** See `Examined.hasSideEffectsSince`. */
  readonly hasSideEffects: boolean;
}

/** Validates the graph with sorted edits applied. */
export function tryEdits(before: Examined, edits: readonly Edit[], focus?: Focus): Trial {
  const revision = new Revision(edits);
  const after = before.revise(revision.files, focus);
  const [had, has] = [tally(before.faults, revision), tally(after.faults)];
  const isNew = (key: string): boolean => (has.get(key) ?? 0) > (had.get(key) ?? 0);
  return {
    after,
    revision,
    removed: new Set(before.faults.filter((fault) => !has.has(identity(fault, revision)))),
    newErrors: after.faults.filter((fault) => fault.severity === "error" && !fault.followUp && isNew(identity(fault))),
    hasSideEffects: after.hasSideEffectsSince?.(before) ?? false,
  };
}
