// A remedy is shown only after it was applied in memory and the graph was validated again.

import { groupBy } from "../graph/digraph";
import { type Edit, normalize } from "../source/edits";
import { MAX_FINDINGS } from "../source/limits";
import { joinAppends } from "./appends";
import type { Remedy, RuledFault } from "./rule";
import { screened } from "./slips";
import { type Examined, type Trial, tryEdits } from "./trial";

export interface Proven extends Pick<Remedy, "appends"> {
  readonly title: string;
  readonly label: string;
  readonly edits: readonly Edit[];
  readonly adviceOnly: boolean;
  readonly cause: RuledFault;
  readonly removes: ReadonlySet<RuledFault>;
  readonly faultsLeft: number;
  readonly followUp: string | undefined;
}

/** Up to this many are tried one by one, which also shows what else each of them removes. */
const FEW_APPENDS = 4;
const MOST_TRIALS = 300;
const FEWEST_TRIALS = 2;
/** With more, a fix for one or two of them is not worth a second copy of a large graph in memory. */
const MANY_FAULTS = 5000;
/** To find a fault takes about as long as to read this much. */
const CHARACTERS_PER_FAULT = 100;
const CHARACTERS_TO_REREAD = 2 * 2 ** 20;
/** Faults whose remedies are looked for at all. */
const MOST_FAULTS = 1000;

/** Counted in text and not in time, so that the same input gives the same report on any machine. */
export function trialsFor({ size, faults }: Examined): number {
  const cost = size + CHARACTERS_PER_FAULT * faults.length;
  const fewest = faults.length > MANY_FAULTS ? 0 : FEWEST_TRIALS;
  return Math.max(fewest, Math.min(MOST_TRIALS, Math.floor(CHARACTERS_TO_REREAD / cost)));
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
function candidatesOf(fault: RuledFault): Remedy[] {
  const distinct = new Map<string, Remedy>();
  for (const remedy of (fault.remedies?.() ?? []).flatMap((each) => screened(each) ?? [])) {
    const edits = normalize(remedy.edits);
    const signature = JSON.stringify(edits?.map(({ file, start, end, text }) => [file.path, start, end, text]));
    if (edits?.length && !distinct.has(signature)) distinct.set(signature, { ...remedy, edits });
  }
  return [...distinct.values()];
}

/** A fault's remedy, if it has just one that may be a fix. */
export function onlyFixOf(fault: RuledFault): Remedy | undefined {
  const [only, second] = candidatesOf(fault).filter((remedy) => !remedy.adviceOnly);
  return second ? undefined : only;
}

const followUpIn = ({ faults }: Examined): string | undefined => faults.find((fault) => fault.followUp)?.followUp;

interface Tried {
  readonly remedy: Remedy;
  readonly trial: Trial;
}

/** What is left to do. An error outweighs all warnings, since some of those appear only once the graph is valid. */
function weightOf({ faults }: Examined): number {
  return faults.length + MAX_FINDINGS * faults.filter((fault) => fault.severity === "error" && !fault.followUp).length;
}

class Prover {
  trials = 0;
  #looked = 0;

  constructor(readonly budget: number) {}

  prove(graph: Examined, faults: readonly RuledFault[], mayJoin: boolean): Omit<Proof, "trials"> {
    const best = new Map<RuledFault, Proven[]>();
    const untried: RuledFault[] = [];
    const batched = new Set<string>();
    for (const fault of faults) {
      if (!fault.remedies || best.get(fault)?.some((remedy) => !remedy.adviceOnly)) continue;
      const candidates = this.trials < this.budget && this.#looked++ < MOST_FAULTS ? candidatesOf(fault) : undefined;
      // To try only some of the candidates could pick the wrong one.
      if (!candidates || this.trials + candidates.length > this.budget) {
        untried.push(fault);
        continue;
      }
      if (candidates[0]?.appends && !batched.has(fault.code)) {
        batched.add(fault.code);
        const alike = faults.filter((each) => each.code === fault.code && !fixAmong(best.get(each)));
        for (const proven of this.#proveAppends(graph, alike))
          for (const each of proven.removes) best.set(each, [proven]);
        if (fixAmong(best.get(fault))) continue;
      }
      const winners = this.#bestRemedies(graph, fault, candidates, mayJoin);
      const [first] = winners;
      if (!first) continue;
      for (const removed of first.adviceOnly ? [fault] : first.removes) {
        const held = best.get(removed)?.[0];
        const better = !held || held.adviceOnly || first.faultsLeft < held.faultsLeft;
        if (better && winners.every((winner) => winner.removes.has(removed))) best.set(removed, winners);
      }
    }
    return { best, untried: untried.filter((fault) => !best.has(fault)) };
  }

  /** Items that are added to lists do not affect each other, so one trial proves them all. */
  #proveAppends(graph: Examined, faults: readonly RuledFault[]): Proven[] {
    const changes = faults.slice(0, MOST_FAULTS).flatMap((cause) => {
      const only = onlyFixOf(cause);
      return only?.appends ? [{ ...only, appends: only.appends, cause }] : [];
    });
    const edits =
      changes.length > FEW_APPENDS ? normalize(joinAppends(changes).flatMap((batch) => batch.edits)) : undefined;
    if (!edits) return [];
    const { trial } = this.#try(graph, { title: "", edits });
    if (trial.brings.length > 0 || !changes.every(({ cause }) => trial.removes.has(cause))) return [];
    const outcome = { adviceOnly: false, faultsLeft: weightOf(trial.after), followUp: followUpIn(trial.after) };
    return [...groupBy(changes, ({ appends }) => appends.list).values()]
      .flatMap((toOneList) => [...groupBy(toOneList, ({ appends }) => appends.item).values()])
      .flatMap(([first, ...same]) => {
        if (!first) return [];
        const removes = new Set([first, ...same].map(({ cause }) => cause));
        return { ...first, label: first.label ?? first.title, removes, ...outcome };
      });
  }

  #try(graph: Examined, remedy: Remedy): Tried {
    this.trials += 1;
    const trial = tryEdits(graph, remedy.edits);
    return { remedy: trial.addsOddity ? { ...remedy, adviceOnly: true } : remedy, trial };
  }

  /** A corrected name may show errors that it hid. It then holds only together with the fixes for those. */
  #joined(graph: Examined, tried: Tried): Tried {
    const { remedy, trial } = tried;
    if (!remedy.uncovers || remedy.adviceOnly || trial.brings.length === 0) return tried;
    const { best } = this.prove(trial.after, trial.brings, false);
    const fixes = [...new Set(trial.brings.map((fault) => fixAmong(best.get(fault))))];
    const further = fixes.flatMap((fix) => fix?.edits.map((edit) => trial.revision.before(edit)));
    const edits = further.every((edit) => edit !== undefined) ? normalize([...remedy.edits, ...further]) : undefined;
    if (!edits || this.trials >= this.budget) return tried;
    const title = [remedy, ...fixes].map((each) => each?.title).join("; then ");
    return this.#try(graph, { title, label: `${remedy.label ?? remedy.title}, and fix what that shows`, edits });
  }

  #bestRemedies(graph: Examined, cause: RuledFault, candidates: readonly Remedy[], mayJoin: boolean): Proven[] {
    const alone = candidates.map((remedy) => this.#try(graph, remedy)).filter(({ trial }) => trial.removes.has(cause));
    const holds = ({ trial }: Tried): boolean => trial.brings.length === 0 && trial.removes.has(cause);
    const isEvident = ({ remedy }: Tried): boolean => !remedy.adviceOnly;
    const needsJoining = mayJoin && !alone.filter(holds).some(isEvident);
    const held = (needsJoining ? alone.map((tried) => this.#joined(graph, tried)) : alone).filter(holds);
    const finalists = held.some(isEvident) ? held.filter(isEvident) : held;
    const fewest = Math.min(...finalists.map(({ trial }) => weightOf(trial.after)));
    return finalists
      .filter(({ trial }) => weightOf(trial.after) === fewest)
      .map(({ remedy, trial: { removes, after } }) => ({
        ...remedy,
        label: remedy.label ?? remedy.title,
        adviceOnly: remedy.adviceOnly ?? false,
        cause,
        removes,
        faultsLeft: fewest,
        followUp: followUpIn(after),
      }));
  }
}

export function prove(graph: Examined): Proof {
  const prover = new Prover(trialsFor(graph));
  return { ...prover.prove(graph, graph.faults, true), trials: prover.trials };
}
