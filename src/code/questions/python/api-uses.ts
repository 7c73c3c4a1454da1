// Uses of dora's Python API that cannot work, anywhere in the code that runs.
import type { State } from "../../analysis/state";
import { has, type Routine } from "../../analysis/values";
import { EVENT_KEYS, EVENT_TYPES, NODE_METHODS } from "../../python/start/dora-api";
import type { ApiUse } from "../../python/start/facts";
import { type Expr, writtenName } from "../../syntax";
import type { Step } from "../../walk/step";
import { reachOf } from "../../walk/reach";
import { walk } from "../../walk/walk";
import { missingStatus } from "./operator";
import { refusedData } from "./sent-data";
import {
  expectsFailure,
  isOnly,
  itemsOf,
  literalOf,
  makersOf,
  mayCatch,
  methodOf,
  someExpr,
  someReached,
  spanOf,
  startsWithStatement,
} from "./steps";

const ASKS_VERSION = /dora\.__version__|version\(["']dora/;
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
function looksFor(expr: Expr, word: string, kind: "event" | "node", state: State): boolean {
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
  if (typeof word !== "string" || EVENT_KEYS.includes(word) || word === "_cleanup") return [];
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

/** The member that a step asks of its first part. `with` asks for `__enter__`. */
function memberAskedBy(step: Step): string | undefined {
  const { expr, parts } = step;
  const opens = expr.kind === "assign" || expr.kind === "block";
  if (opens && parts[0]?.expr.kind !== "assign" && startsWithStatement(step))
    return parts[0]?.expr.start === expr.start ? undefined : "__enter__";
  const name = expr.kind === "member" ? expr.name : methodOf(step);
  return name?.startsWith("__") ? undefined : name;
}

/** Each member that the oldest dora lacks. The rule knows which version judges. */
function newerMethod(step: Step, state: State): ApiUse[] {
  const [owner] = step.parts;
  if (!owner || !has(state.valuesOf(owner.expr), "node") || !isOnly(owner.expr, state, "node", "events")) return [];
  const word = memberAskedBy(step);
  if (!word || NODE_METHODS.get(word) === "0.3.5") return [];
  const isNewer = NODE_METHODS.has(word);
  const isCaught = (isNewer ? mayCatch : expectsFailure)(step, "AttributeError");
  const asks = new RegExp(String.raw`\b(has|get|set)attr\([^\n]*["']${word}["']|\.${word} *=[^=]`);
  const isAsked = state.source.files.some(({ text }) => asks.test(text) || (isNewer && ASKS_VERSION.test(text)));
  const { file } = step.visit.routine;
  const at = word === "__enter__" ? file.span(step.expr.start, owner.expr.end) : spanOf(step);
  // Code that asks what the node is, or what it has, may take other objects too.
  const inspects = (expr: Expr): boolean =>
    expr.kind === "call" &&
    /^(hasattr|isinstance|type)$/.test(writtenName(expr.callee)) &&
    expr.args.some(({ value }) => has(state.valuesOf(value), "node"));
  const isGuarded =
    someExpr(step.visit.routine.definition.body, inspects) ||
    someReached(state, (expr) => looksFor(expr, word, "node", state));
  return isCaught || isAsked || isGuarded ? [] : [{ kind: "node method", word, at }];
}

export function apiUsesIn(state: State): ApiUse[] {
  if (!state.seen.hasNode) return [];
  const isDoras = (expr: Expr): boolean => state.valuesOf(expr).some(({ kind }) => /^(node|event|eventType)$/.test(kind));
  const users = [...state.reached].filter(({ definition }) => someExpr(definition.body, isDoras));
  const leadsThere = reachOf(state).withCallers(new Set(users));
  const entered = new Set<Routine>();
  // The walk itself enters a function that sends once for each call, since each may give other data.
  const follows = (_: Step, routine: Routine): boolean =>
    leadsThere.has(routine) && !entered.has(routine) && Boolean(entered.add(routine));
  const { steps } = walk(state, { event: {}, follows });
  const uses = steps.flatMap((step) => [
    ...unknownKey(step, state),
    ...unknownTypes(step, state),
    ...newerMethod(step, state),
    ...refusedData(step, state),
  ]);
  const distinct = new Map(uses.map((use) => [`${use.at.file.path} ${use.at.start} ${use.word}`, use]));
  return [...distinct.values(), ...missingStatus(state)];
}
