// A remedy is shown only after it was applied in memory and the graph was validated again.
import { type Edit, normalize, Revision } from "../source/edits";
import type { SourceFile } from "../source/file";
import type { Remedy, RuledFault } from "./rule";

/** A graph with its faults, causes before their consequences. */
export interface Examined {
  readonly faults: readonly RuledFault[];
  /** The characters that one validation reads. */
  readonly size: number;
  /** The same graph with other text in some of its files, which are keyed by path. */
  revise(files: ReadonlyMap<string, SourceFile>): Examined;
}

export interface Proven {
  readonly title: string;
  readonly edits: readonly Edit[];
  readonly adviceOnly: boolean;
  readonly cause: RuledFault;
  readonly removes: ReadonlySet<RuledFault>;
  readonly faultsLeft: number;
  readonly followUp: string | undefined;
}

const MOST_TRIALS = 300;
const FEWEST_TRIALS = 2;
const CHARACTERS_TO_REREAD = 2 * 2 ** 20;
/** Faults whose remedies are looked for at all. */
const MOST_FAULTS = 1000;

/** Counted in text and not in time, so that the same input gives the same report on any machine. */
export function trialsFor(size: number): number {
  return Math.max(FEWEST_TRIALS, Math.min(MOST_TRIALS, Math.floor(CHARACTERS_TO_REREAD / size)));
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
  readonly files: ReadonlyMap<string, SourceFile>;
  readonly removes: ReadonlySet<RuledFault>;
}

/** Validates the graph with sorted edits applied. Gives nothing when that brings a new error. */
export function tryEdits(before: Examined, edits: readonly Edit[]): Trial | undefined {
  const revision = new Revision(edits);
  const after = before.revise(revision.files);
  const [had, has] = [tally(before.faults, revision), tally(after.faults)];
  const isNew = (key: string): boolean => (has.get(key) ?? 0) > (had.get(key) ?? 0);
  if (after.faults.some((fault) => fault.severity === "error" && !fault.followUp && isNew(identity(fault)))) {
    return undefined;
  }
  const removes = new Set(before.faults.filter((fault) => !has.has(identity(fault, revision))));
  return { after, files: revision.files, removes };
}

export interface Proof {
  /** For each fault that has any, its best remedies. Exactly one that is not advice makes a fix. */
  readonly best: ReadonlyMap<RuledFault, readonly Proven[]>;
  /** Faults that may have a remedy, for which the budget did not last. */
  readonly untried: readonly RuledFault[];
  readonly trials: number;
}

export const NO_PROOF: Proof = { best: new Map(), untried: [], trials: 0 };

export function fixAmong(best: readonly Proven[] | undefined): Proven | undefined {
  return best?.length === 1 && !best[0]?.adviceOnly ? best[0] : undefined;
}

/** A fault's remedies with sorted edits, less those that change nothing, contradict themselves or repeat another. */
export function candidatesOf(fault: RuledFault): Remedy[] {
  const distinct = new Map<string, Remedy>();
  for (const remedy of fault.remedies?.() ?? []) {
    const edits = normalize(remedy.edits);
    const signature = JSON.stringify(edits?.map(({ file, start, end, text }) => [file.path, start, end, text]));
    if (edits?.length && !distinct.has(signature)) distinct.set(signature, { ...remedy, edits });
  }
  return [...distinct.values()];
}

function bestRemedies(graph: Examined, cause: RuledFault, candidates: readonly Remedy[]): Proven[] {
  const proven = candidates.flatMap(({ title, edits, adviceOnly = false }): Proven[] => {
    const trial = tryEdits(graph, edits);
    if (!trial?.removes.has(cause)) return [];
    const { faults } = trial.after;
    const followUp = faults.find((fault) => fault.followUp)?.followUp;
    return [{ title, edits, adviceOnly, cause, removes: trial.removes, faultsLeft: faults.length, followUp }];
  });
  const evident = proven.filter((remedy) => !remedy.adviceOnly);
  const rivals = evident.length > 0 ? evident : proven;
  const fewest = Math.min(...rivals.map((remedy) => remedy.faultsLeft));
  return rivals.filter((remedy) => remedy.faultsLeft === fewest);
}

export function prove(graph: Examined): Proof {
  const best = new Map<RuledFault, Proven[]>();
  const untried: RuledFault[] = [];
  const budget = trialsFor(graph.size);
  let [trials, looked] = [0, 0];
  for (const fault of graph.faults) {
    if (!fault.remedies || best.get(fault)?.some((remedy) => !remedy.adviceOnly)) continue;
    const candidates = trials < budget && looked++ < MOST_FAULTS ? candidatesOf(fault) : undefined;
    // Trying only some of the rivals could crown the wrong one.
    if (!candidates || trials + candidates.length > budget) {
      untried.push(fault);
      continue;
    }
    trials += candidates.length;
    const winners = bestRemedies(graph, fault, candidates);
    const [first] = winners;
    if (!first) continue;
    for (const removed of first.adviceOnly ? [fault] : first.removes) {
      const held = best.get(removed)?.[0];
      const better = !held || held.adviceOnly || first.faultsLeft < held.faultsLeft;
      if (better && winners.every((winner) => winner.removes.has(removed))) best.set(removed, winners);
    }
  }
  return { best, untried: untried.filter((fault) => !best.has(fault)), trials };
}
