// Lists, tables, queues and channels.
import { itemsOf, putAll, take } from "../analysis/collections";
import { keysOf, listOf, put, tupleOf } from "../analysis/slots";
import type { Call, Meaning } from "../analysis/state";
import { handOver, isActive, noteEffect } from "../analysis/unread";
import { type Collection, NOTHING, UNKNOWN, union } from "../analysis/values";
import { argument, inspects, type Row } from "./table";

export const makesEmptyList: Meaning<unknown> = ({ at, frame }) => listOf(NOTHING, at, frame.state);

/** From the items of its first argument. The others may be functions, such as a key to sort by. */
export const makesList: Meaning<unknown> = ({ at, args: [first, ...rest], frame }) => {
  for (const { values } of rest) handOver(values.filter(isActive), at, frame);
  return listOf(first && first.keyword === undefined ? itemsOf(first.values, at, frame) : NOTHING, at, frame.state);
};

export const makesEmptyTable: Meaning<unknown> = ({ at, frame }) => [frame.state.collection(at, "table")];

const fill: Meaning<Collection> = ({ at, args, frame }, _, table) => {
  for (const { keyword, values, expr = at } of args) {
    if (keyword === undefined) putAll(table, values, at, frame);
    else put(table, frame.state.text(expr, frame.routine.file, keyword), values, frame.state);
  }
  return [table];
};

export const makesTable: Meaning<unknown> = (call, name) => {
  const copied = argument(call, 0).filter(({ kind }) => kind === "environ" || kind === "event");
  if (copied.length > 0 && call.args.length === 1) return copied;
  return union(copied, fill(call, name, call.frame.state.collection(call.at, "table")) ?? NOTHING);
};

export const makesChannel: Meaning<unknown> = ({ at, frame: { state } }) =>
  tupleOf([listOf(NOTHING, at, state), listOf(NOTHING, at, state)], at, state);

/** Pairs of a position and an item. */
export const enumerates: Meaning = ({ at, frame }, _, sequence) =>
  listOf(tupleOf([UNKNOWN, itemsOf([sequence], at, frame)], at, frame.state), at, frame.state);

export const copiesItems: Meaning = ({ at, frame }, _, sequence) =>
  listOf(itemsOf([sequence], at, frame), at, frame.state);

export function noteChange({ at, frame }: Call, { changes }: Collection): void {
  changes.set(at, frame.routine);
}

/** `add(item)`, `insert(position, item)` and `insert(key, value)`. */
export const adds: Meaning<Collection> = (call, name, collection) => {
  const isKeyed = collection.isTable && call.args.length > 1;
  const item = argument(call, isKeyed || name === "insert" ? -1 : 0);
  noteEffect(call, "stores");
  noteChange(call, collection);
  if (collection.isTable && !isKeyed && /^(insert|emplace)/.test(name)) putAll(collection, item, call.at, call.frame);
  else put(collection, isKeyed ? argument(call, 0) : undefined, item, call.frame.state);
  return /^(setdefault|or_)/.test(name) ? collection.items.values : UNKNOWN;
};

export const addsAll: Meaning<Collection> = (call, name, collection) => {
  noteEffect(call, "stores");
  noteChange(call, collection);
  fill(call, name, collection);
  return UNKNOWN;
};

/** By the key in its first argument. The second is a default. */
export const looksUp: Meaning<Collection> = (call, _, collection) => {
  const key = call.args[0]?.keyword === undefined ? call.args[0]?.values : undefined;
  return union(take(collection, key, call.at, call.frame), collection.isTable ? argument(call, 1) : NOTHING);
};

export const takesItem: Meaning<Collection> = (call, name, collection) => {
  noteChange(call, collection);
  return collection.isTable ? looksUp(call, name, collection) : collection.items.values;
};

export const METHODS: Row<Collection>[] = [
  [/keys/, ({ at, frame }, _, table) => listOf(keysOf(table), at, frame.state)],
  [/(into_)?values(_mut)?|#slice/, ({ at, frame }, _, { items }) => listOf(items.values, at, frame.state)],
  [/len|size|is_empty|empty|clear/, inspects],
];
