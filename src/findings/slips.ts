// Tells a mistyped name from another name.
import { memoize } from "../source/memo";
import type { Evidence } from "./rule";

type Likeness = Exclude<Evidence, "certain">;

/** Terms of the field that are one letter apart. Not even a manifest makes one a spelling of another. */
const DISTINCT_TERMS = [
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
  ["step", "stop", "estop"],
  ["raw", "yaw", "row"],
  ["tcp", "tip", "top"],
  ["pos", "pose"],
  ["dq", "ddq"],
  ["qd", "qdd", "qddd"],
  ["qdot", "qddot"],
];
/** Letters that name a side or an axis, also when they are joined to a word, as in `lwheel` or `accelx`. */
const SIDE_LETTERS = ["lr", "xyz", "ab", "fb", "fr", "rt"];
const VOWELS = "aeiou";

const englishWords = memoize(() => (require("./english") as typeof import("./english")).ENGLISH_WORDS);
const isEnglish = (word: string): boolean => englishWords().has(word);

const wordsOf = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/\p{L}+|\p{N}+/gu) ?? [];

const numbersIn = (name: string): string => name.match(/\p{N}+/gu)?.join() ?? "";

export function firstDifference(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

/** `isConfirmed` says that more than the likeness speaks for `meant`. `isAlone` says that the word is the whole name. */
function isOneLetterOff(written: string, meant: string, isConfirmed: boolean, isAlone: boolean): boolean {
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
    return isConfirmed || !addsSide;
  }
  const changesSide = (at < 2 || at >= meant.length - 2) && SIDE_LETTERS.some(areBothIn);
  if (had === meant[at + 1] && written[at + 1] === wanted && restIsSame(2, 2)) return true;
  if (!restIsSame(1, 1) || changesSide) return false;
  // In a name of one short word, another vowel often makes another word: `load` and `lead`.
  return meant.length >= 5 || (isConfirmed && !(isAlone && areBothIn(VOWELS)));
}

/**
 * Both are English words, as `angle` and `ankle` or `reset` and `preset`; or one word with two tags, as `pgain` and
 * `dgain`. A letter that is lost or swapped inside a word is a slip even where that makes a word, as in `sped`.
 */
function areBothInUse(written: string, meant: string): boolean {
  if (written === `${meant}s` || meant === `${written}s`) return false;
  const [shorter, longer] = written.length < meant.length ? [written, meant] : [meant, written];
  const after = firstDifference(written, meant) + 1;
  const isReplaced = written.slice(after) === meant.slice(after);
  if (!isReplaced && !longer.startsWith(shorter) && !longer.endsWith(shorter)) return false;
  if (isEnglish(meant)) return isEnglish(written);
  const shareWord = (start: number, end?: number): boolean =>
    written.slice(start, end) === meant.slice(start, end) && isEnglish(meant.slice(start, end));
  return shareWord(1) || shareWord(0, -1);
}

function isSlipInWord(written: string, meant: string, evidence: Likeness, isAlone: boolean): boolean {
  if (DISTINCT_TERMS.some((terms) => terms.includes(written) && terms.includes(meant))) return false;
  if (!isOneLetterOff(written, meant, evidence !== "spelling", isAlone)) return false;
  // Code often has only some names of a family, and the first letter tells those apart: `qpos` and `xpos`.
  if (evidence === "code" && written[0] !== meant[0]) return false;
  return evidence === "declared" || !areBothInUse(written, meant);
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
export function isSlip(written: string, meant: string, evidence: Likeness = "spelling"): boolean {
  if (numbersIn(written) !== numbersIn(meant)) return false;
  const [had, wanted] = [wordsOf(written), wordsOf(meant)];
  if (had.join("") === wanted.join("")) return true;
  if (had.length !== wanted.length) return joinsTwoWords(had.join(" "), wanted.join(" "));
  return had.every(
    (word, index) => word === wanted[index] || isSlipInWord(word, wanted[index] ?? "", evidence, had.length === 1),
  );
}
