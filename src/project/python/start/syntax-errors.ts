// Whether some Python in a range of versions parses a file.
import { satisfies, validRange } from "@renovatebot/pep440";
import { firstSyntaxError, type SyntaxProblem } from "../../../code/python/start/ruff";
import { memoize } from "../../../source/memo";

/** Newest first: the minor versions of Python 3 that Ruff knows. dora needs 3.7 or later. */
const MINORS = [15, 14, 13, 12, 11, 10, 9, 8, 7];
const PATCHES = Array.from({ length: 30 }, (_, patch) => patch);

const minorsIn = memoize((range: string): readonly number[] =>
  validRange(range)
    ? MINORS.filter((minor) => PATCHES.some((patch) => satisfies(`3.${minor}.${patch}`, range)))
    : MINORS,
);

export interface SyntaxFailure extends SyntaxProblem {
  /** A Python outside the ranges parses the file. */
  readonly isVersionOnly: boolean;
}

/** The first error in the newest Python that all the ranges allow, unless one of the allowed Pythons finds none. */
export function syntaxFailureIn(text: string, ranges: readonly string[]): SyntaxFailure | undefined {
  const allowed = MINORS.filter((minor) => ranges.every((range) => minorsIn(range).includes(minor)));
  const [newest, ...older] = allowed;
  const parses = (minor: number): boolean => !firstSyntaxError(text, minor);
  const problem = newest === undefined ? undefined : firstSyntaxError(text, newest);
  if (!problem || older.some(parses)) return undefined;
  return { ...problem, isVersionOnly: MINORS.some((minor) => !allowed.includes(minor) && parses(minor)) };
}
