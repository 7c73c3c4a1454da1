interface Slot<Answer> {
  result?: { readonly answer: Answer };
  byObject?: WeakMap<object, Slot<Answer>>;
  byValue?: Map<unknown, Slot<Answer>>;
}

function slotFor<Answer>(parent: Slot<Answer>, key: unknown): Slot<Answer> {
  const isObject = typeof key === "object" && key !== null;
  if (isObject) parent.byObject ??= new WeakMap();
  else parent.byValue ??= new Map();
  const slots = (isObject ? parent.byObject : parent.byValue) as Map<unknown, Slot<Answer>>;
  let slot = slots.get(key);
  if (!slot) {
    slot = {};
    slots.set(key, slot);
  }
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
  const root: Slot<Answer> = {};
  return (...args) => {
    const slot = keysOf ? keysOf(...args).reduce<Slot<Answer>>(slotFor, root) : slotFor(root, args[0]);
    slot.result ??= { answer: compute(...args) };
    return slot.result.answer;
  };
}
