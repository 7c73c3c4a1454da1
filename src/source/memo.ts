class Slot<Answer> {
  isKnown = false;
  answer: Answer | undefined;
  byObject: WeakMap<object, Slot<Answer>> | undefined;
  byValue: Map<unknown, Slot<Answer>> | undefined;
}

function slotFor<Answer>(parent: Slot<Answer>, key: unknown): Slot<Answer> {
  const isObject = typeof key === "object" && key !== null;
  const known = isObject ? parent.byObject?.get(key) : parent.byValue?.get(key);
  if (known) return known;
  const slot = new Slot<Answer>();
  if (isObject) parent.byObject = (parent.byObject ?? new WeakMap()).set(key, slot);
  else parent.byValue = (parent.byValue ?? new Map()).set(key, slot);
  return slot;
}

/**
 * Computes each answer once. The key is the first argument, unless `keysOf` lists the keys.
 * An answer is dropped together with any object among its keys.
 */
export function memoize<Args extends unknown[], Answer>(
  compute: (...args: Args) => Answer,
  keysOf?: (...args: NoInfer<Args>) => readonly unknown[],
): (...args: Args) => Answer {
  const root = new Slot<Answer>();
  return (...args) => {
    const slot = keysOf ? keysOf(...args).reduce<Slot<Answer>>(slotFor, root) : slotFor(root, args[0]);
    if (!slot.isKnown) slot.answer = compute(...args);
    slot.isKnown = true;
    return slot.answer as Answer;
  };
}
