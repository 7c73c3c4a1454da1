import type { Edit } from "../source/edits";
import type { SourceFile } from "../source/file";
import { memoize } from "../source/memo";
import { type Batch, joinAppends, tryTogether } from "./batch";
import { trialsFor } from "./budget";
import { type Change, onlyFixesOf } from "./candidates";
import { fixAmong, type Proof, prove } from "./proof";
import type { Examined, Trial } from "./trial";

/** A whole repair may spend this many reports' worth of trials. */
const BUDGETS = 8;

/** How an edit marks the text. Different insertions at one offset can follow each other. */
const [FREE, INSERTED_AT, REPLACED] = [0, 1, 2];

/** The changes that touch no text of an earlier one. */
function compatible(changes: readonly Batch[], sharesOffsets: boolean): Batch[] {
  const marksIn = memoize((file: SourceFile) => new Uint8Array(file.text.length + 1));
  const inserted = new Set<string>();
  const cells = ({ file, start, end }: Edit): Uint8Array => marksIn(file).subarray(start, end + 1);
  const markOf = ({ start, end }: Edit): number => (sharesOffsets && start === end ? INSERTED_AT : REPLACED);
  const keyOf = ({ start, text }: Edit): string => `${start} ${text}`;
  const clashes = (edit: Edit): boolean =>
    cells(edit).some(
      (mark) => mark !== FREE && (mark === REPLACED || markOf(edit) === REPLACED || inserted.has(keyOf(edit))),
    );
  return changes.filter(({ edits }) => {
    if (edits.some(clashes)) return false;
    for (const edit of edits) {
      cells(edit).fill(markOf(edit));
      inserted.add(keyOf(edit));
    }
    return true;
  });
}

/** Changes that hold alone may not hold together, so a step is proven as a whole. */
function step(graph: Examined, { best, untried }: Proof): Trial | undefined {
  const attempt = (changes: readonly Change[], sharesOffsets = false): Trial | undefined => {
    const trial = tryTogether(graph, compatible(joinAppends(changes), sharesOffsets));
    return trial?.hasSideEffects ? undefined : trial;
  };
  const fixes = [...new Set([...best.values()].flatMap((remedies) => fixAmong(remedies) ?? []))];
  // Past the budget, the faults of one kind that each have a single remedy still get one trial between them.
  const all = [...fixes, ...onlyFixesOf(untried.filter(({ code }) => code === untried[0]?.code))];
  const withUntried = all.length > fixes.length ? (attempt(all, true) ?? attempt(all)) : undefined;
  return withUntried ?? attempt(fixes) ?? attempt(fixes.slice(0, 1));
}

/** Applies proven fixes, in memory, until none is left. Gives the changed files by path. */
export function repair(start: Examined, firstProof: Proof): Map<string, SourceFile> {
  const changed = new Map<string, SourceFile>();
  let [graph, proof] = [start, firstProof];
  let trialsLeft = BUDGETS * trialsFor(start);
  for (let trial = step(graph, proof); trial; trial = step(graph, proof)) {
    for (const [path, file] of trial.revision.files) changed.set(path, file);
    trialsLeft -= proof.trials + 1;
    if (trialsLeft <= 0) break;
    graph = trial.after;
    proof = prove(graph);
  }
  return changed;
}
