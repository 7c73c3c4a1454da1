// A fix corrects a slip, and never chooses a meaning. Every remedy of both dialects passes through `screened`.
import type { Edit } from "../source/edits";
import type { Remedy } from "./rule";

/** Words that are one letter apart, and that each mean something of their own. */
const DISTINCT_WORDS = [
  ["cw", "ccw"],
  ["sync", "async"],
  ["rgb", "rgba", "rgbd", "bgr", "bgra", "rbg"],
  ["int", "uint"],
  ["hz", "khz", "mhz"],
  ["sec", "secs", "msec", "msecs", "usec", "usecs", "nsec", "nsecs"],
  ["rpm", "rps", "mps", "mph", "kph", "kmh", "dps", "fps"],
  ["mbps", "kbps", "gbps"],
  ["move", "movec", "movej", "movel", "movep"],
  ["servo", "servoc", "servoj", "servol"],
  ["speed", "speedj", "speedl"],
  ["min", "mid", "max"],
  ["left", "lift"],
  ["step", "stop"],
  ["raw", "yaw", "row"],
  ["tcp", "tip", "top"],
  ["pos", "pose"],
];
/** Letters that name a side or an axis, also when they are joined to a word, as in `lwheel` or `accelx`. */
const SIDE_LETTERS = ["lr", "xyz", "ab", "fb", "fr", "rt"];
const VOWELS = "aeiou";
/** Keys are compared one by one, and a mapping with more holds no fields. */
const MOST_KEYS = 200;

const wordsOf = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/\p{L}+|\p{N}+/gu) ?? [];

const numbersIn = (name: string): string => name.match(/\p{N}+/gu)?.join() ?? "";

function firstDifference(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

function isSlipInWord(written: string, meant: string, isDeclared: boolean, isAlone: boolean): boolean {
  if (DISTINCT_WORDS.some((words) => words.includes(written) && words.includes(meant))) return false;
  const at = firstDifference(written, meant);
  const restIsSame = (skipWritten: number, skipMeant: number): boolean =>
    written.slice(at + skipWritten) === meant.slice(at + skipMeant);
  if (meant.length < 3) {
    // Too short to tell, but for a doubled letter.
    return meant.length === 2 && restIsSame(1, 0) && written[at] === written[at - 1];
  }
  const [had, wanted] = [written[at] ?? "", meant[at] ?? ""];
  const areBothIn = (letters: string): boolean => letters.includes(had) && letters.includes(wanted);
  if (restIsSame(0, 1)) return true;
  if (restIsSame(1, 0)) {
    const addsSide = (at === 0 || at === meant.length) && had !== written[at - 1] && "lrxyz".includes(had);
    return isDeclared || !addsSide;
  }
  const changesSide = (at < 2 || at >= meant.length - 2) && SIDE_LETTERS.some(areBothIn);
  if (had === meant[at + 1] && written[at + 1] === wanted && restIsSame(2, 2)) return true;
  if (!restIsSame(1, 1) || changesSide) return false;
  // In a name of one short word, another vowel often makes another word: `load` and `lead`.
  return meant.length >= 5 || (isDeclared && !(isAlone && areBothIn(VOWELS)));
}

/** A letter was typed where a separator belongs: `jointxcmd`. */
function joinsTwoWords(written: string, meant: string): boolean {
  const at = firstDifference(written, meant);
  const isOneReplaced = written.length === meant.length && written.slice(at + 1) === meant.slice(at + 1);
  return isOneReplaced && meant[at] === " " && /\S\S$/.test(meant.slice(0, at)) && /^\S\S/.test(meant.slice(at + 1));
}

/**
 * Whether `written` is `meant`, mistyped. Case and separators may differ. A word of three letters or more may have one
 * letter dropped, added or swapped with its neighbour, and a word of five or more one replaced. No number may differ.
 */
export function isSlip(written: string, meant: string, evidence?: "declared"): boolean {
  if (numbersIn(written) !== numbersIn(meant)) return false;
  const [had, wanted] = [wordsOf(written), wordsOf(meant)];
  if (had.join("") === wanted.join("")) return true;
  if (had.length !== wanted.length) return joinsTwoWords(had.join(" "), wanted.join(" "));
  return had.every(
    (word, index) => word === wanted[index] || isSlipInWord(word, wanted[index] ?? "", !!evidence, had.length === 1),
  );
}

/** `env` added beside `evn` would hide what `evn` holds. The fix is to correct that key. */
function addsBesideMisspeltKey({ adds }: Edit): boolean {
  if (!adds || adds.to.entries.length > MOST_KEYS) return false;
  // A one-word key is a field of the format. Longer ones, such as env keys, are often near other valid keys.
  const isMisspelt = (key: string, added: string): boolean =>
    Math.abs(key.length - added.length) < 3 && isSlip(key, added, added.includes("_") ? undefined : "declared");
  return adds.keys.some((added) => adds.to.entries.some(({ key }) => isMisspelt(key.text, added)));
}

/** The remedy as it may be shown: a fix, only advice, or not at all. */
export function screened(remedy: Remedy): Remedy | undefined {
  const { edits, evidence, corrects, adviceOnly } = remedy;
  if (edits.some(addsBesideMisspeltKey)) return undefined;
  if (adviceOnly || evidence === "certain") return remedy;
  const changes = corrects
    ? [corrects]
    : edits.map(({ file, start, end, text }) => [file.text.slice(start, end), text]);
  return changes.every(([written = "", meant = ""]) => isSlip(written, meant, evidence))
    ? remedy
    : { ...remedy, adviceOnly: true };
}
