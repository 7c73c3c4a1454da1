import { distance } from "fastest-levenshtein";
import { groupBy } from "../graph/digraph";
import { memoize } from "../source/memo";
import { SlipIndex } from "./slip-index";

/** Up to this many names are each compared in full; more are looked up in an index of one-letter slips. */
const FEW_NAMES = 200;
const LONGEST_NAME = 100;
const MOST_MATCHES = 4;

const fold = (name: string): string => name.toLowerCase().replace(/[-\s]/g, "_");

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** How unlikely it is that `written` was meant as `known`, or nothing when that would not convince. */
function doubt(written: string, known: string): number | undefined {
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

/** Finds what a misspelt name was meant to be, at a cost that does not grow with the number of names. */
class NearNames {
  readonly #names: string[];
  #index: SlipIndex | undefined;
  readonly #answers = new Map<string, string[]>();

  constructor(known: Iterable<string>) {
    this.#names = [...new Set(known)].filter((name) => name.length <= LONGEST_NAME);
  }

  /** The equally good best matches; none when nothing is convincing. */
  of(written: string): string[] {
    if (written.length > LONGEST_NAME) return [];
    let best = this.#answers.get(written);
    if (!best) {
      const folded = fold(written);
      const scored = this.#candidates(folded).filter((name) => name !== written);
      const byDoubt = groupBy(scored, (name) => doubt(folded, fold(name)));
      best = ([0, 1, 2, 3].map((level) => byDoubt.get(level)).find(Boolean) ?? []).sort();
      if (best.length > MOST_MATCHES) best = [];
      this.#answers.set(written, best);
    }
    return best;
  }

  #candidates(folded: string): readonly string[] {
    const names = this.#names;
    if (names.length <= FEW_NAMES) return names;
    this.#index ??= new SlipIndex(names.map(fold));
    return Array.from(this.#index.candidates(folded, FEW_NAMES), (position) => names[position] ?? "");
  }
}

type Known = readonly string[] | ReadonlySet<string> | ReadonlyMap<string, unknown>;

const indexOf = memoize((known: Known) => new NearNames("has" in known ? known.keys() : known));

/** The best matches among a list's items or a map's keys. Asking again of the same collection reuses its index. */
export function nearNames(written: string, known: Known): string[] {
  return indexOf(known).of(written);
}
