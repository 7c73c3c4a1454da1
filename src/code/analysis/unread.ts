// The default for all that is not modelled: code that was not read may do anything with what it can reach.
import type { Expr } from "../syntax";
import { ANY_FIELD, allMembersOf } from "./classes";
import type { Effect } from "./observations";
import { callBack } from "./routines";
import { put } from "./slots";
import { type Call, type Frame, type State, withPlace } from "./state";
import {
  type Cell,
  cellIn,
  dependsOnId,
  FROM_ID,
  gather,
  has,
  isId,
  NOTHING,
  only,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values";

export function openOutputs(reason: string, at: Expr, { state, routine }: Frame): void {
  state.seen.openOutputs ??= withPlace(reason, routine, at);
}

export function openInputs(reason: string, at: Expr, { state, routine }: Frame): void {
  state.seen.openInputs ??= withPlace(reason, routine, at);
}

/** Where a call may be one of several things, the unknown one counts. */
export function noteEffect({ at, frame }: Call, effect: Effect): void {
  const { effects } = frame.state.seen;
  if (effects.get(at) !== "unknown") effects.set(at, effect);
}

/** From now on these texts may also be `replacements`, wherever they are held. */
export function changeTexts(values: Values, replacements: Values, state: State): void {
  for (const { versions } of only(values, "text")) state.add(versions, replacements);
}

/** Gives these variables to code that was not read. It may replace the data in them. */
export function exposeVariables(cells: Iterable<Cell>, at: Expr, { state, routine }: Frame): Values {
  return gather([...cells], (cell) => {
    if (has(cell.values, "text") || has(cell.values, "collection")) state.write(cell, UNKNOWN, at, routine);
    return cell.values.filter(({ kind }) => kind !== "module");
  });
}

/** Notes what unread code may do with one value. Gives the values that it can reach from there. */
function expose(value: Value, at: Expr, frame: Frame): Values {
  const { state } = frame;
  const { seen, language } = state;
  if (value.kind === "event" || dependsOnId([value])) seen.escapes.add(at);
  switch (value.kind) {
    case "node":
    case "send":
      seen.losesNode = true;
      openOutputs("the node goes to code that was not read", at, frame);
      return NOTHING;
    case "events":
      openInputs("its events go to code that was not read", at, frame);
      return NOTHING;
    case "event":
      return [state.metadata];
    case "environ":
      seen.setsAnyEnv = true;
      seen.readsAnyEnv = true;
      return NOTHING;
    case "collection":
      if (value.isFrozen) return value.items.values;
      put(value, undefined, UNKNOWN, state);
      value.changes.set(at, frame.routine);
      return union(value.items.values, value.keys.values);
    case "function":
      return callBack(value.routine, state, at, Array(value.bound).fill(NOTHING));
    case "module":
      return exposeVariables(
        (value.file && state.topLevels.get(value.file)?.scope.variables.values()) ?? [],
        at,
        frame,
      );
    case "class":
    case "instance": {
      const klass = value.kind === "class" ? value : value.of;
      klass.isUsed = true;
      state.write(cellIn(klass.members, ANY_FIELD), UNKNOWN, at, frame.routine);
      return allMembersOf(klass).filter(
        (each) => each.kind !== "function" || !each.routine.owner || language.isCalledBack(each.routine, klass, true),
      );
    }
    default:
      return NOTHING;
  }
}

export function handOver(values: Values, at: Expr, frame: Frame): void {
  if (values === UNKNOWN || values.length === 0) return;
  const all = new Set(values);
  for (const value of all) {
    frame.state.step();
    for (const inner of expose(value, at, frame)) all.add(inner);
  }
}

/** Whether a value can act, so that even code which only looks at its arguments may set it off. */
export const isActive = ({ kind }: Value): boolean =>
  kind === "function" || kind === "send" || kind === "node" || kind === "events";

/** Whether an id is an item of one of these collections, or a field of one of these objects. */
export const holdsId = (values: Values): boolean =>
  values.some((value) =>
    value.kind === "collection"
      ? value.items.values.some(isId)
      : value.kind === "instance" && allMembersOf(value.of).some(isId),
  );

/** The value of an operation that is not modelled. */
export function computedFrom(values: Values): Values {
  return dependsOnId(values) || has(values, "event") || holdsId(values) ? FROM_ID : UNKNOWN;
}

/** A call of code that was not read. `receiver` is the object of a method, or the callee. */
export function callUnread(call: Call, receiver: Values = NOTHING): Values {
  const { at, args, frame } = call;
  const { state } = frame;
  const { mutableTexts } = state.language;
  noteEffect(call, "unknown");
  if (mutableTexts !== "none") changeTexts(receiver, UNKNOWN, state);
  for (const { values, isMutable, expr } of args) {
    if (isMutable || mutableTexts === "all") changeTexts(values, UNKNOWN, state);
    // It may have been given a future, and stop waiting for it.
    if (expr && state.seen.receives.has(expr)) state.seen.receives.set(expr, "polls");
  }
  const given = union(receiver, ...args.map(({ values }) => values));
  handOver(given, at, frame);
  return computedFrom(given);
}

/** A call of code that is known neither to keep nor to change its arguments. It may call them. */
export function callReader(call: Call, effect: Effect, receiver: Values = NOTHING): Values {
  noteEffect(call, effect);
  const given = gather(call.args, ({ values }) => values);
  handOver(given.filter(isActive), call.at, call.frame);
  return computedFrom(union(receiver, given));
}
