// Lists, tuples, tables and queues.

import { isPattern } from "../names";
import type { Expr } from "../syntax";
import { callMethod } from "./calls";
import { receive } from "./dora";
import { noteIdTest, noteKeysAsInputs } from "./id-tests";
import type { Frame, State } from "./state";
import {
  type Collection,
  cellIn,
  FROM_ID,
  gather,
  has,
  ID_PART,
  isId,
  NOTHING,
  only,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values";

/** A position, or what a key may be. Nothing stands for any place. */
export type Key = number | Values | undefined;

function slotsOf(key: Key): (string | number)[] | undefined {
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

export function take(collection: Collection, key: Key, at: Expr, frame: Frame): Values {
  if (typeof key === "object") {
    noteIdTest(at, "equals", key, keysOf(collection), frame, collection);
    noteKeysAsInputs(collection, key, frame);
  }
  const slots = slotsOf(key);
  const isByName = typeof key === "object" && key.some((each) => each.kind === "text" || isId(each));
  if (isByName && !collection.isTable)
    return gather(only(collection.items.values, "collection"), (pair) => pair.slots.get(1)?.values ?? UNKNOWN);
  if (!slots) return collection.items.values;
  return union(
    gather(slots, (slot) => collection.slots.get(slot)?.values ?? NOTHING),
    collection.loose.values,
  );
}

export function pairOf(first: Values, second: Values, at: Expr, state: State): Values {
  const pair = state.collection(at, "pair");
  put(pair, 0, first, state);
  put(pair, 1, second, state);
  return [pair];
}

export function listOf(items: Values, at: Expr, state: State): Values {
  const list = state.collection(at, "result");
  put(list, undefined, items, state);
  return [list];
}

/** Adds all that is in `from`, as `*list`, `**table` and `extend` do. */
export function putAll(collection: Collection, from: Values, at: Expr, frame: Frame): void {
  const { state } = frame;
  if (!collection.isTable) {
    put(collection, undefined, itemsOf(from, at, frame), state);
    return;
  }
  for (const value of from) {
    if (value.kind === "event") state.add(collection.loose, UNKNOWN);
    if (value.kind !== "collection") put(collection, UNKNOWN, UNKNOWN, state);
    else if (value.isTable) {
      state.add(collection.keys, value.keys.values);
      state.add(collection.items, value.items.values);
      state.add(collection.loose, value.loose.values);
      for (const [slot, { values }] of value.slots) state.add(cellIn(collection.slots, slot), values);
    } else put(collection, keysOf(value), itemsOf(value.items.values, at, frame), state);
  }
}

function itemsOfOne(value: Value, at: Expr, frame: Frame, depth: number): Values {
  const { state } = frame;
  switch (value.kind) {
    case "collection":
      if (!value.isTable) return value.items.values;
      return state.language === "python" ? value.keys.values : pairOf(value.keys.values, value.items.values, at, state);
    case "events":
      return receive(at, "waits", state);
    case "instance": {
      const next = ["__next__", "__anext__", "next"].map((name) => callMethod(value, name, at, frame));
      const iterators = union(...["__iter__", "__aiter__"].map((name) => callMethod(value, name, at, frame)));
      const inner = depth < 2 ? iterators.filter((each) => each !== value) : NOTHING;
      return union(
        ...next,
        gather(inner, (each) => itemsOfOne(each, at, frame, depth + 1)),
      );
    }
    case "class":
      return gather([...value.members.values()], ({ values }) => values.filter(({ kind }) => kind !== "function"));
    case "id":
    case "idPart":
      return ID_PART;
    case "fromId":
      return FROM_ID;
    case "node":
      return NOTHING;
    default:
      return UNKNOWN;
  }
}

/** What a loop over these values takes. */
export function itemsOf(values: Values, at: Expr, frame: Frame): Values {
  return gather(values, (value) => itemsOfOne(value, at, frame, 0));
}

export const isSequence = (values: Values): boolean => has(values, "collection") || has(values, "events");
