// Keys and types that no event of dora has.
import type { State } from "../../analysis/state";
import { has, only, type Values } from "../../analysis/values";
import { EVENT_KEYS, EVENT_TYPES } from "../../python/start/dora-api";
import type { ApiUse } from "../../python/start/facts";
import type { Expr } from "../../syntax";
import type { Step } from "../../walk/step";
import {
  type ApiCheck,
  expectsFailure,
  isOnly,
  itemsOf,
  literalOf,
  makersOf,
  methodOf,
  someReached,
  spanOf,
} from "../steps";

const isKey = (word: string): boolean => EVENT_KEYS.includes(word) || word === "_cleanup";
const KEEPS_KEYS = /^(get|keys|values|items|copy)$/;

const isEvent = (expr: Expr, state: State): boolean => has(state.valuesOf(expr), "event");
const mayBeKey = (expr: Expr, key: string): boolean => expr.kind !== "text" || expr.value === key;

function mayWriteKey(expr: Expr, key: string, state: State): boolean {
  if (expr.kind === "assign")
    return expr.target.kind === "index" && isEvent(expr.target.of, state) && mayBeKey(expr.target.key, key);
  if (expr.kind === "join") return expr.op === "|" && expr.parts.some((part) => isEvent(part, state));
  if (expr.kind !== "call") return false;
  const { callee, args } = expr;
  if (callee.kind === "member" && isEvent(callee.of, state)) return !KEEPS_KEYS.test(callee.name);
  return state.seen.effects.get(expr) === "unknown" && args.some(({ value }) => isEvent(value, state));
}

/** As in `"data" in event.keys()` and `"close" in dir(node)`. */
export function looksFor(expr: Expr, word: string, kind: "event" | "node", state: State): boolean {
  if (expr.kind !== "test" || expr.op !== "in" || !mayBeKey(expr.left, word)) return false;
  const isWhole = (part: Expr | undefined): boolean => part !== undefined && has(state.valuesOf(part), kind);
  const { right } = expr;
  return (
    isWhole(right) ||
    (right.kind === "call" &&
      (isWhole(right.args[0]?.value) || (right.callee.kind === "member" && isWhole(right.callee.of))))
  );
}

function asksForKey(expr: Expr, key: string, state: State): boolean {
  if (looksFor(expr, key, "event", state)) return true;
  if (expr.kind !== "call" || expr.callee.kind !== "member" || !isEvent(expr.callee.of, state)) return false;
  return expr.args.slice(0, 1).some(({ value }) => mayBeKey(value, key));
}

function unknownKey(step: Step, state: State): ApiUse[] {
  const [event, index] = step.parts;
  if (step.expr.kind !== "index" || step.expr.isPattern || !event || !index || !isOnly(event.expr, state, "event"))
    return [];
  const word = literalOf(index);
  if (typeof word !== "string" || isKey(word)) return [];
  const isProvidedFor =
    expectsFailure(step, "KeyError", "LookupError") ||
    someReached(state, (expr) => mayWriteKey(expr, word, state) || asksForKey(expr, word, state));
  return isProvidedFor ? [] : [{ kind: "event key", word, at: spanOf(step) }];
}

function isEventType(step: Step, state: State): boolean {
  return makersOf(step).every((read) => {
    const [event, key] = read.parts;
    const isLookUp = read.expr.kind === "index" || (methodOf(read) === "get" && read.parts.length === 2);
    return isLookUp && event !== undefined && isOnly(event.expr, state, "event") && literalOf(key) === "type";
  });
}

function unknownTypes(step: Step, state: State): ApiUse[] {
  const { expr, parts, visit } = step;
  const [left, right] = parts;
  if (expr.kind !== "test" || !left || !right || !parts.some((part) => isOnly(part.expr, state, "eventType")))
    return [];
  let compared: readonly Step[] = [];
  if (expr.op === "equals") compared = isEventType(left, state) ? [right] : isEventType(right, state) ? [left] : [];
  else if (expr.op === "in" && isEventType(left, state)) compared = itemsOf(right, state) ?? [];
  const { file } = visit.routine;
  return compared.flatMap((each) => {
    const word = literalOf(each);
    if (typeof word !== "string" || EVENT_TYPES.includes(word)) return [];
    // Code that takes both spellings works.
    const right = word.toUpperCase();
    const takesBoth = EVENT_TYPES.includes(right) && file.lineText(file.lineOf(each.expr.start)).includes(right);
    const isOwn = someReached(state, (other) => other.kind !== "call" && mayWriteKey(other, "type", state));
    return takesBoth || isOwn ? [] : [{ kind: "event type", word, at: spanOf(each) }];
  });
}

function hasOtherText(values: Values, isKnown: (word: string) => boolean): boolean {
  const all = [...values, ...only(values, "collection").flatMap(({ items }) => items.values)];
  return only(all, "text").some(({ text }) => !isKnown(text));
}

export const eventKeys: ApiCheck = {
  suspects: (expr, state) =>
    expr.kind === "index" && isEvent(expr.of, state) && hasOtherText(state.valuesOf(expr.key), isKey),
  confirm: unknownKey,
};

export const eventTypes: ApiCheck = {
  suspects(expr, state) {
    const values = expr.kind === "test" ? [...state.valuesOf(expr.left), ...state.valuesOf(expr.right)] : [];
    return has(values, "eventType") && hasOtherText(values, (word) => EVENT_TYPES.includes(word));
  },
  confirm: unknownTypes,
};
