// The names of ports and variables, as code spells them.
import { distance } from "fastest-levenshtein";
import type { Span } from "../source/file";

/** Stands for the unknown part of a name, such as the hole in `image_{side}`. */
export const GAP = "\0";

export interface Name {
  /** A pattern, when it holds a `GAP`. */
  readonly text: string;
  readonly at: Span;
}

export const isPattern = (text: string): boolean => text.includes(GAP);

/** How a message shows a name or a pattern. */
export const shown = (text: string): string => text.replaceAll(GAP, "*");

export function fits(pattern: string, name: string): boolean {
  if (!isPattern(pattern)) return pattern === name;
  const [first = "", ...middle] = pattern.split(GAP);
  const last = middle.pop() ?? "";
  let from = first.length;
  for (const piece of middle) {
    const at = name.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && from + last.length <= name.length;
}

const wordsOf = (name: string): string[] =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .toLowerCase()
    .split(/[-_./\s]+/);

const OPPOSITES =
  /^(min max|max min|in on|on in|on off|off on|row raw|raw row|[a-z] [a-z]|[rt]x [rt]x|[rgb]{3} [rgb]{3})$/;

/** `arm_l` and `arm_r`, or `cam1` and `cam2`, are two things and not two spellings. */
function areSiblings(a: readonly string[], b: readonly string[]): boolean {
  const skeleton = (words: readonly string[]): string => words.join("").replace(/\d+/g, "");
  const changed = a.length === b.length ? a.flatMap((word, at) => (word === b[at] ? [] : `${word} ${b[at]}`)) : [];
  const isNumbered =
    skeleton(a) === skeleton(b) && a.join("").match(/\d/g)?.sort().join() !== b.join("").match(/\d/g)?.sort().join();
  return isNumbered || (changed.length === 1 && OPPOSITES.test(changed[0] ?? ""));
}

const sortedLetters = (text: string): string => [...text].sort().join("");

/** A typo, another case, or the same words in another order. */
export function isNearMiss(written: string, known: string): boolean {
  if (written === known || Math.abs(written.length - known.length) > 2 || written.length > 200) return false;
  const [a, b] = [wordsOf(written), wordsOf(known)];
  const [left, right] = [a.join(""), b.join("")];
  if (left === right || a.toSorted().join() === b.toSorted().join()) return true;
  const edits = Math.min(distance(left, right), distance(written, known));
  if (edits > 2 || Math.max(left.length, right.length) < 3 || areSiblings(a, b)) return false;
  return edits === 1 || sortedLetters(left) === sortedLetters(right);
}
