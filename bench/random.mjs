/** A small seeded generator (mulberry32), so that a run can be repeated. */
export function seeded(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(next() * limit);
  return { below, pick: (items) => items[below(items.length)] };
}

/** One slip of the finger: a letter dropped, doubled, changed or swapped with the next. */
export function misspell(word, { below, pick }) {
  const at = below(word.length);
  const [before, letter, after] = [word.slice(0, at), word[at], word.slice(at + 1)];
  return pick([
    before + after,
    before + letter + letter + after,
    before + pick([..."abcdefghijklmnopqrstuvwxyz"]) + after,
    before + after.slice(0, 1) + letter + after.slice(1),
  ]);
}
