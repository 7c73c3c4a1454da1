// Taking items from collections, and from all else that a loop can run over.
import type { Expr } from "../syntax";
import { noteLookUp } from "./id-tests";
import { callSpecial, callWith } from "./routines";
import { type Key, keysOf, put, slotsOf, tupleOf } from "./slots";
import type { Frame, State } from "./state";
import { computedFrom, handOver } from "./unread";
import {
  type Collection,
  cellIn,
  EVENT,
  gather,
  ID_PART,
  isId,
  NOTHING,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values";

export function take(collection: Collection, key: Key, at: Expr, frame: Frame): Values {
  if (typeof key === "object") noteLookUp(at, key, collection, frame);
  const isByName = typeof key === "object" && key.some((each) => each.kind === "text" || isId(each));
  if (isByName && !collection.isTable)
    return gather(
      collection.items.values,
      (pair) => (pair.kind === "collection" && pair.slots.get(1)?.values) || UNKNOWN,
    );
  // The items of a list that changes may move.
  const slots = collection.isTable || collection.changes.size === 0 ? slotsOf(key) : undefined;
  if (!slots) return collection.items.values;
  return union(
    gather(slots, (slot) => collection.slots.get(slot)?.values ?? NOTHING),
    collection.loose.values,
  );
}

/** Adds all that is in `from`, as `*list`, `**table` and `extend` do. */
export function putAll(collection: Collection, from: Values, at: Expr, frame: Frame): void {
  const { state } = frame;
  if (!collection.isTable) {
    put(collection, undefined, itemsOf(from, at, frame), state);
    return;
  }
  for (const value of from) {
    if (value.kind !== "collection") put(collection, UNKNOWN, computedFrom([value]), state);
    else if (value.isTable) {
      state.add(collection.keys, value.keys.values);
      state.add(collection.items, value.items.values);
      state.add(collection.loose, value.loose.values);
      for (const [slot, { values }] of value.slots) state.add(cellIn(collection.slots, slot), values);
    } else put(collection, keysOf(value), itemsOf(value.items.values, at, frame), state);
  }
}

export function receive(at: Expr, how: "waits" | "polls", state: State): Values {
  state.seen.receives.set(at, how);
  return EVENT;
}

function itemsOfOne(value: Value, at: Expr, frame: Frame, depth: number): Values {
  const { state } = frame;
  switch (value.kind) {
    case "collection":
      if (!value.isTable) return value.items.values;
      return state.language.loopsOverPairs
        ? tupleOf([value.keys.values, value.items.values], at, state)
        : value.keys.values;
    case "events":
      return receive(at, "waits", state);
    case "instance": {
      const call = callWith(at, frame);
      const next = callSpecial(value, state.language.special.next, call);
      const iterators = callSpecial(value, state.language.special.iterate, call);
      const inner = iterators && depth < 2 ? iterators.filter((each) => each !== value) : NOTHING;
      if (next || iterators)
        return union(next ?? NOTHING, ...inner.map((each) => itemsOfOne(each, at, frame, depth + 1)));
      handOver([value], at, frame);
      return UNKNOWN;
    }
    case "class":
      return gather([...value.members.values()], ({ values }) => values.filter(({ kind }) => kind !== "function"));
    case "id":
    case "idPart":
      return ID_PART;
    case "node":
      // Where the node is also the stream of events, that value gives the items.
      return NOTHING;
    default:
      return computedFrom([value]);
  }
}

/** What a loop over these values takes. */
export function itemsOf(values: Values, at: Expr, frame: Frame): Values {
  return gather(values, (value) => itemsOfOne(value, at, frame, 0));
}
