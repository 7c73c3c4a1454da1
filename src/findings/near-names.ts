import { distance } from "fastest-levenshtein";
import { groupBy } from "../graph/digraph";
import { memoize } from "../source/memo";
import { SlipIndex } from "./slip-index";
import { firstDifference } from "./slips";

/** Up to this many names are each compared in full; more are looked up in an index of one-letter slips. */
const FEW_NAMES = 200;
const LONGEST_NAME = 100;
const MOST_MATCHES = 4;

const fold = (name: string): string => name.toLowerCase().replace(/[-\s]/g, "_");

function isSwap(a: string, b: string): boolean {
  const at = firstDifference(a, b);
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** How far `written` is from `known`, from 0 to 3. Nothing when it is too far. */
function rankOf(written: string, known: string): number | undefined {
  if (written === known) return 0;
  const [shorter, longer] = written.length < known.length ? [written, known] : [known, written];
  const allowed = longer.length < 3 ? 0 : longer.length < 8 ? 1 : 2;
  if (longer.length - shorter.length <= allowed) {
    const slips = isSwap(written, known) ? 1 : distance(written, known);
    // Two slips in a short word make another word: `task-planner` is no spelling of `grasp-planner`.
    if (slips <= Math.min(allowed, 1)) return 1;
    if (slips <= allowed && written[0] === known[0]) return 3;
  }
  return written.length >= 4 && known.startsWith(`${written}_`) ? 2 : undefined;
}

type Known = readonly string[] | ReadonlySet<string> | ReadonlyMap<string, unknown>;

/** Finds what a misspelt name was meant to be, at a cost that does not grow with the number of names. */
const finderFor = memoize((known: Known) => {
  const names = [...new Set("has" in known ? known.keys() : known)].filter((name) => name.length <= LONGEST_NAME);
  const index = names.length > FEW_NAMES ? new SlipIndex(names.map(fold)) : undefined;
  return memoize((written: string): string[] => {
    const folded = fold(written);
    const candidates = index ? Array.from(index.candidates(folded, FEW_NAMES), (at) => names[at] ?? "") : names;
    const byRank = groupBy(candidates, (name) => (name === written ? undefined : rankOf(folded, fold(name))));
    const best = [0, 1, 2, 3].map((level) => byRank.get(level)).find(Boolean) ?? [];
    return best.length > MOST_MATCHES ? [] : best.sort();
  });
});

/** The equally good best matches among a list's items or a map's keys; none when nothing is convincing. */
export function nearNames(written: string, known: Known): string[] {
  return written.length > LONGEST_NAME ? [] : finderFor(known)(written);
}
