import { type Edit, normalize } from "../source/edits";
import type { SourceFile } from "../source/file";
import { type Batch, type Change, joinAppends } from "./appends";
import { trialsFor } from "./budget";
import { onlyFixOf } from "./candidates";
import { fixAmong, type Proof, prove } from "./proof";
import { type Examined, type Trial, tryEdits } from "./trial";

/** A whole repair may spend this many reports' worth of trials. */
const BUDGETS = 8;

/** How an edit marks the text. Different insertions at one offset can follow each other. */
const [FREE, INSERTED_AT, REPLACED] = [0, 1, 2];

/** The changes that touch no text of an earlier one. */
function compatible(changes: readonly Batch[], sharesOffsets: boolean): Batch[] {
  const taken = new Map<SourceFile, Uint8Array>();
  const inserted = new Set<string>();
  const cells = ({ file, start, end }: Edit): Uint8Array => {
    const marks = taken.get(file) ?? new Uint8Array(file.text.length + 1);
    taken.set(file, marks);
    return marks.subarray(start, end + 1);
  };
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

/** Changes that hold alone may not hold together, so a batch is proven as a whole. */
function tryTogether(graph: Examined, changes: readonly Change[], sharesOffsets = false): Trial | undefined {
  const batch = compatible(joinAppends(changes), sharesOffsets);
  const edits = normalize(batch.flatMap((change) => change.edits));
  const trial = edits?.length ? tryEdits(graph, edits) : undefined;
  return trial?.newErrors.length === 0 &&
    !trial.hasSideEffects &&
    batch.every(({ causes }) => causes.every((cause) => trial.removed.has(cause)))
    ? trial
    : undefined;
}

/** Past the budget, the faults of one kind that each have a single remedy still get one trial between them. */
function withOneRemedy({ untried }: Proof): Change[] {
  return untried
    .filter((fault) => fault.code === untried[0]?.code)
    .flatMap((cause) => {
      const only = onlyFixOf(cause);
      return only ? [{ ...only, cause }] : [];
    });
}

function step(graph: Examined, proof: Proof): Trial | undefined {
  const fixes = [...new Set([...proof.best.values()].flatMap((best) => fixAmong(best) ?? []))];
  const rest = withOneRemedy(proof);
  return (
    (rest.length > 0
      ? (tryTogether(graph, [...fixes, ...rest], true) ?? tryTogether(graph, [...fixes, ...rest]))
      : undefined) ??
    tryTogether(graph, fixes) ??
    tryTogether(graph, fixes.slice(0, 1))
  );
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
