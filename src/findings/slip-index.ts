// Finds the names that are one letter away from another, in eight bytes for each letter of the names.
import { bisect } from "../source/bisect";

/** An entry is a hash of 31 bits followed by a name's position, so it fits a double exactly. */
const POSITIONS = 2 ** 22;
const BASE = 0x01000193;

/** The hashes of a name, and of each spelling of it with one letter less. Two names one slip apart share one. */
function hashesOf(name: string): number[] {
  const prefixes = [0];
  for (let at = 0; at < name.length; at++)
    prefixes.push((Math.imul(prefixes[at] ?? 0, BASE) + name.charCodeAt(at)) | 0);
  const hashes = [(prefixes[name.length] ?? 0) & 0x7fffffff];
  let [suffix, power] = [0, 1];
  for (let at = name.length - 1; at >= 0; at--) {
    if (name[at] !== name[at + 1]) hashes.push((Math.imul(prefixes[at] ?? 0, power) + suffix) & 0x7fffffff);
    suffix = (suffix + Math.imul(name.charCodeAt(at), power)) | 0;
    power = Math.imul(power, BASE);
  }
  return hashes;
}

export class SlipIndex {
  readonly #entries: Float64Array;

  constructor(names: readonly string[]) {
    const entries = new Float64Array(names.reduce((sum, name) => sum + name.length + 1, 0));
    let size = 0;
    for (const [position, name] of names.entries()) {
      for (const hash of hashesOf(name)) entries[size++] = hash * POSITIONS + position;
    }
    this.#entries = entries.subarray(0, size).sort();
  }

  /** The positions of the names that may be one slip away, up to `most` for each letter. */
  candidates(name: string, most: number): Set<number> {
    const entries = this.#entries;
    const positions = new Set<number>();
    for (const hash of hashesOf(name)) {
      const first = hash * POSITIONS;
      const low = bisect(entries, (entry) => entry < first);
      for (const entry of entries.subarray(low, low + most)) {
        if (entry >= first + POSITIONS) break;
        positions.add(entry - first);
      }
    }
    return positions;
  }
}
