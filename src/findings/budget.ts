import type { Examined } from "./trial";

const MOST_TRIALS = 300;
const FEWEST_TRIALS = 2;
/** With more, a fix for one or two of them is not worth a second copy of a large graph in memory. */
const MANY_FAULTS = 5000;
/** To find a fault takes about as long as to read this much. */
const CHARACTERS_PER_FAULT = 100;
const CHARACTERS_TO_REREAD = 2 * 2 ** 20;

/** Counted in text and not in time, so that the same input gives the same report on any machine. */
export function trialsFor({ size, faults }: Examined): number {
  const cost = size + CHARACTERS_PER_FAULT * faults.length;
  const fewest = faults.length > MANY_FAULTS ? 0 : FEWEST_TRIALS;
  return Math.max(fewest, Math.min(MOST_TRIALS, Math.floor(CHARACTERS_TO_REREAD / cost)));
}
