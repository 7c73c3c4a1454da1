// Storing items in lists, tuples, tables and queues.
import { isPattern } from "../names";
import type { Expr } from "../syntax";
import type { State } from "./state";
import { type Collection, cellIn, gather, only, UNKNOWN, type Values } from "./values";

/** A position, or what a key may be. `undefined` stands for any place. */
export type Key = number | Values | undefined;

/** `undefined` when the key may be any. */
export function slotsOf(key: Key): (string | number)[] | undefined {
  if (typeof key === "number") return key < 0 ? undefined : [key];
  const texts = key ? only(key, "text").map(({ text }) => text) : [];
  return texts.length === key?.length && !texts.some(isPattern) ? texts : undefined;
}

export function put(collection: Collection, key: Key, values: Values, state: State): void {
  if (collection.isTable) state.add(collection.keys, typeof key === "object" ? key : UNKNOWN);
  state.add(collection.items, values);
  for (const cell of slotsOf(key)?.map((slot) => cellIn(collection.slots, slot)) ?? [collection.loose])
    state.add(cell, values);
}

/** Rust and C++ write a table as a list of pairs. */
export function keysOf({ isTable, keys, items }: Collection): Values {
  if (isTable) return keys.values;
  return gather(items.values, (item) => (item.kind === "collection" ? (item.slots.get(0)?.values ?? UNKNOWN) : [item]));
}

export function tupleOf(items: readonly Values[], at: Expr, state: State): Values {
  const tuple = state.collection(at, "pair");
  for (const [position, values] of items.entries()) put(tuple, position, values, state);
  return [tuple];
}

export function listOf(items: Values, at: Expr, state: State): Values {
  const list = state.collection(at, "result");
  put(list, undefined, items, state);
  return [list];
}
