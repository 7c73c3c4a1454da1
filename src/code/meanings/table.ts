// How a language's tables are written, and the meanings that fit any library.
import { memoize } from "../../source/memo";
import type { Effect } from "../analysis/observations";
import type { Call, Meaning, Table } from "../analysis/state";
import { callReader, noteEffect } from "../analysis/unread";
import { NOTHING, UNKNOWN, type Value, type Values } from "../analysis/values";

/** The pattern must fit the whole name. */
export type Row<Receiver = Value> = readonly [RegExp, Meaning<Receiver>];

export function table<Receiver>(...rows: Row<NoInfer<Receiver>>[]): Table<Receiver> {
  const anchored = rows.map(([names, meaning]) => ({ names: new RegExp(`^(?:${names.source})$`), meaning }));
  return memoize((name: string) => anchored.filter(({ names }) => names.test(name)).map(({ meaning }) => meaning));
}

export const argument = ({ args }: Call, position: number): Values => args.at(position)?.values ?? NOTHING;

export const gives =
  (values: Values): Meaning<unknown> =>
  () =>
    values;

const listed = (receiver: Value | undefined): Values => (receiver ? [receiver] : NOTHING);

/** It looks at its arguments, and neither keeps nor changes them. */
export const reads: Meaning<Value | undefined> = (call, _, receiver) => callReader(call, "reads", listed(receiver));

/** Its result says nothing about which input this is, and it does nothing else. */
export const inspects: Meaning<unknown> = gives(UNKNOWN);

export const exits: Meaning<undefined> = (call) => callReader(call, "exits");

export const givesArgument: Meaning<unknown> = (call) => (call.args.length > 0 ? argument(call, 0) : UNKNOWN);

/** Options, results, pointers and locks are not told apart from what they hold. */
export const unwrapsAs =
  (effect: Effect): Meaning =>
  (call, _, receiver) => {
    callReader(call, effect);
    return [receiver];
  };

/** With arguments, or with a method of that name in the project, it may be any other method. */
export const givesReceiver: Meaning = (call, name, receiver) => {
  if (call.args.length > 0 || (receiver.kind === "unknown" && call.frame.state.methods.has(name))) return undefined;
  noteEffect(call, "passes");
  return [receiver];
};
