// A remedy is shown only after it was applied in memory and the graph was validated again.

import { groupBy } from "../graph/digraph";
import { normalize } from "../source/edits";
import { MAX_FINDINGS } from "../source/limits";
import { memoize } from "../source/memo";
import { joinAppends, tryTogether } from "./batch";
import { trialsFor } from "./budget";
import { type Change, candidatesOf, onlyFixesOf } from "./candidates";
import { asSuggestion, isSuggestion, type Remedy, type RuledFault } from "./rule";
import { type Examined, type Focus, type Trial, tryEdits } from "./trial";

export interface Proven extends Change {
  readonly removed: ReadonlySet<RuledFault>;
  /** The weight of the errors that it leaves, and of the kinds of warning that the graph had. */
  readonly faultsLeft: number;
  readonly followUp: string | undefined;
}

/** Up to this many are tried one by one, which also shows what else each of them removes. */
const FEW_APPENDS = 4;
/** Faults whose remedies are looked for at all. */
const MOST_FAULTS = 1000;

export interface Proof {
  /** For each fault that has any, its best remedies. Exactly one that is no suggestion makes a fix. */
  readonly best: ReadonlyMap<RuledFault, readonly Proven[]>;
  /** Faults that may have a remedy, for which the budget did not last. */
  readonly untried: readonly RuledFault[];
  readonly trials: number;
}

export const NO_PROOF: Proof = { best: new Map(), untried: [], trials: 0 };

export function fixAmong(best: readonly Proven[] | undefined): Proven | undefined {
  const [only, second] = best ?? [];
  return only && !second && !isSuggestion(only) ? only : undefined;
}

const followUpIn = ({ faults }: Examined): string | undefined => faults.find((fault) => fault.followUp)?.followUp;

interface Tried {
  readonly remedy: Remedy;
  readonly trial: Trial;
}

/** What is left to do. An error outweighs all warnings, since some of those appear only once the graph is valid. */
function weightOf({ faults }: Pick<Examined, "faults">, focus?: Focus): number {
  let weight = 0;
  for (const { code, severity, followUp } of faults) {
    if (severity === "error") weight += followUp ? 1 : 1 + MAX_FINDINGS;
    else if (!focus || focus.has(code)) weight += 1;
  }
  return weight;
}

const codesIn = ({ faults }: Examined): Focus => new Set(faults.map(({ code }) => code));

class Prover {
  trials = 0;
  #looked = 0;
  readonly #candidatesOf = memoize(candidatesOf);

  constructor(readonly budget: number) {}

  prove(graph: Examined, faults: readonly RuledFault[], mayJoin: boolean): Omit<Proof, "trials"> {
    const best = new Map<RuledFault, Proven[]>();
    const untried: RuledFault[] = [];
    const batched = new Set<string>();
    let independent: Map<RuledFault, Proven> | undefined;
    for (const fault of faults) {
      if (!fault.remedies || best.get(fault)?.some((remedy) => !isSuggestion(remedy))) continue;
      if (fault.isIndependent) independent ??= this.#proveIndependent(graph, faults);
      const together = independent?.get(fault);
      if (together) {
        best.set(fault, [together]);
        continue;
      }
      const mayLook = this.trials < this.budget && this.#looked++ < MOST_FAULTS;
      const candidates = mayLook ? this.#candidatesOf(fault) : undefined;
      // To try only some of the candidates could pick the wrong one.
      if (!candidates || this.trials + candidates.length > this.budget) {
        untried.push(fault);
        continue;
      }
      if (candidates[0]?.appends && !batched.has(fault.code)) {
        batched.add(fault.code);
        const alike = faults.filter((each) => each.code === fault.code && !fixAmong(best.get(each)));
        for (const proven of this.#proveAppends(graph, alike))
          for (const each of proven.removed) best.set(each, [proven]);
        if (fixAmong(best.get(fault))) continue;
      }
      const winners = this.#bestRemedies(graph, fault, candidates, mayJoin);
      const [first] = winners;
      if (!first) continue;
      for (const other of isSuggestion(first) ? [fault] : first.removed) {
        const known = best.get(other)?.[0];
        const better = !known || isSuggestion(known) || first.faultsLeft < known.faultsLeft;
        if (better && winners.every((winner) => winner.removed.has(other))) best.set(other, winners);
      }
    }
    return { best, untried: untried.filter((fault) => !best.has(fault)) };
  }

  /** One trial stands for a trial of each remedy, unless it does more or less than remove their faults. */
  #proveIndependent(graph: Examined, faults: readonly RuledFault[]): Map<RuledFault, Proven> {
    const independent = this.trials < this.budget ? faults.filter((fault) => fault.isIndependent) : [];
    const changes = independent.slice(0, MOST_FAULTS).flatMap((cause) => {
      const [only, second] = this.#candidatesOf(cause);
      return only && !second ? [{ ...only, cause }] : [];
    });
    const apart = changes.flatMap(({ edits }) => edits);
    // Fewer edits mean that two faults share a text, as in a module that is used twice.
    if (changes.length < 2 || normalize(apart)?.length !== apart.length) return new Map();
    const trial = this.#tryTogether(graph, changes);
    if (!trial || trial.hasSideEffects || trial.removed.size > changes.length) return new Map();
    const [weight, followUp] = [weightOf(graph), followUpIn(trial.after)];
    return new Map(
      changes.map((change) => {
        const faults = [change.cause];
        return [
          change.cause,
          { ...change, removed: new Set(faults), faultsLeft: weight - weightOf({ faults }), followUp },
        ];
      }),
    );
  }

  /** Items that are added to lists do not affect each other, so one trial proves them all. */
  #proveAppends(graph: Examined, faults: readonly RuledFault[]): Proven[] {
    const changes = onlyFixesOf(faults.slice(0, MOST_FAULTS)).filter(({ appends }) => appends);
    const trial = changes.length > FEW_APPENDS && this.#tryTogether(graph, changes);
    if (!trial) return [];
    const outcome = { faultsLeft: weightOf(trial.after, codesIn(graph)), followUp: followUpIn(trial.after) };
    return [...groupBy(changes, ({ appends }) => appends?.list).values()]
      .flatMap((toOneList) => [...groupBy(toOneList, ({ appends }) => appends?.item).values()])
      .map((same) => ({ ...same[0], removed: new Set(same.map(({ cause }) => cause)), ...outcome }));
  }

  #tryTogether(graph: Examined, changes: readonly Change[]): Trial | undefined {
    this.trials += 1;
    return tryTogether(graph, joinAppends(changes), codesIn(graph));
  }

  #try(graph: Examined, remedy: Remedy, focus?: Focus): Tried {
    this.trials += 1;
    const trial = tryEdits(graph, remedy.edits, focus);
    return { remedy: trial.hasSideEffects ? asSuggestion(remedy) : remedy, trial };
  }

  /** A corrected name may show errors that it hid. It then holds only together with the fixes for those. */
  #joined(graph: Examined, tried: Tried): Tried {
    const { remedy, trial } = tried;
    if (!remedy.uncovers || trial.newErrors.length === 0) return tried;
    const { best } = this.prove(trial.after, trial.newErrors, false);
    const fixes = [...new Set(trial.newErrors.map((fault) => fixAmong(best.get(fault))))];
    const further = fixes.flatMap((fix) => fix?.edits.map((edit) => trial.revision.before(edit)));
    const edits = further.every((edit) => edit !== undefined) ? normalize([...remedy.edits, ...further]) : undefined;
    if (!edits || this.trials >= this.budget) return tried;
    const steps = isSuggestion(remedy) ? ["fix what that shows"] : fixes.map((fix) => fix?.title);
    const title = [remedy.title, ...steps].join("; then ");
    const label = `${remedy.label ?? remedy.title}, and fix what that shows`;
    return this.#try(graph, { title, label, edits, evidence: remedy.evidence });
  }

  #bestRemedies(graph: Examined, cause: RuledFault, candidates: readonly Remedy[], mayJoin: boolean): Proven[] {
    const codes = codesIn(graph);
    // A new warning refutes no remedy. It counts only to rank several, so the trial of a single one looks for none.
    const focus = candidates.length === 1 && !candidates[0]?.uncovers ? codes : undefined;
    const alone = candidates
      .map((remedy) => this.#try(graph, remedy, focus))
      .filter(({ trial }) => trial.removed.has(cause));
    const holds = ({ trial }: Tried): boolean => trial.newErrors.length === 0 && trial.removed.has(cause);
    const mayBeFix = ({ remedy }: Tried): boolean => !isSuggestion(remedy);
    const needsJoining = mayJoin && !alone.filter(holds).some(mayBeFix);
    const held = (needsJoining ? alone.map((tried) => this.#joined(graph, tried)) : alone).filter(holds);
    const finalists = held.some(mayBeFix) ? held.filter(mayBeFix) : held;
    const fewest = Math.min(...finalists.map(({ trial }) => weightOf(trial.after)));
    return finalists
      .filter(({ trial }) => weightOf(trial.after) === fewest)
      .map(({ remedy, trial: { removed, after } }) => {
        return { ...remedy, cause, removed, faultsLeft: weightOf(after, codes), followUp: followUpIn(after) };
      });
  }
}

export function prove(graph: Examined): Proof {
  const prover = new Prover(trialsFor(graph));
  return { ...prover.prove(graph, graph.faults, true), trials: prover.trials };
}
