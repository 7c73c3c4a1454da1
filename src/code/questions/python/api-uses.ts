// Uses of dora's Python API that cannot work, anywhere in the code that runs.
import type { State } from "../../analysis/state";
import { has } from "../../analysis/values";
import { EVENT_KEYS, EVENT_TYPES, NODE_METHODS } from "../../python/start/dora-api";
import type { ApiUse } from "../../python/start/facts";
import { type Expr, visitAll } from "../../syntax";
import type { Step } from "../../walk/step";
import { walk } from "../../walk/walk";
import { missingStatus } from "./operator";
import { refusedData } from "./sent-data";
import { isOnly, literalOf, makersOf, mayCatch, methodOf, spanOf } from "./steps";

const KEEPS_KEYS = /^(get|keys|values|items|copy)$/;

/** Whether the code may add this key to an event, or asks whether it is there. */
function providesFor(key: string, state: State): boolean {
  const isEvent = (expr: Expr): boolean => has(state.valuesOf(expr), "event");
  const mayBeKey = (expr: Expr): boolean => expr.kind !== "text" || expr.value === key;
  const provides = (expr: Expr): boolean => {
    if (expr.kind === "assign")
      return expr.target.kind === "index" && isEvent(expr.target.of) && mayBeKey(expr.target.key);
    if (expr.kind === "test") return expr.op === "in" && isEvent(expr.right) && mayBeKey(expr.left);
    if (expr.kind === "join")
      return expr.parts.some(isEvent) && expr.parts.some((part) => has(state.valuesOf(part), "collection"));
    if (expr.kind !== "call") return false;
    const { callee, args } = expr;
    if (callee.kind === "member" && isEvent(callee.of)) {
      return !KEEPS_KEYS.test(callee.name) || args.slice(0, 1).some(({ value }) => mayBeKey(value));
    }
    return state.seen.effects.get(expr) === "unknown" && args.some(({ value }) => isEvent(value));
  };
  let isProvided = false;
  for (const { definition } of state.reached) {
    visitAll(definition.body, (expr) => {
      isProvided ||= provides(expr);
    });
  }
  return isProvided;
}

function unknownKey(step: Step, state: State): ApiUse[] {
  const [event, index] = step.parts;
  if (step.expr.kind !== "index" || !event || !index || !isOnly(event.expr, state, "event")) return [];
  const word = literalOf(index);
  if (typeof word !== "string" || EVENT_KEYS.includes(word) || word === "_cleanup") return [];
  const isCaught = step.catches.some((name) => /^(Key|Lookup)Error$/.test(name));
  return isCaught || providesFor(word, state) ? [] : [{ kind: "event key", word, at: spanOf(step) }];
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
  else if (
    expr.op === "in" &&
    right.expr.kind === "collection" &&
    right.expr.form === "tuple" &&
    isEventType(left, state)
  ) {
    compared = right.parts;
  }
  const { file } = visit.routine;
  return compared.flatMap((each) => {
    const word = literalOf(each);
    if (typeof word !== "string" || EVENT_TYPES.includes(word)) return [];
    // Code that takes both spellings works.
    const right = word.toUpperCase();
    const takesBoth = EVENT_TYPES.includes(right) && file.lineText(file.lineOf(each.expr.start)).includes(right);
    return takesBoth ? [] : [{ kind: "event type", word, at: spanOf(each) }];
  });
}

/** Each member that the oldest dora lacks. The rule knows which version judges. */
function newerMethod(step: Step, state: State): ApiUse[] {
  const word = step.expr.kind === "member" ? step.expr.name : methodOf(step);
  const [owner] = step.parts;
  if (!word || !owner || word.startsWith("__") || NODE_METHODS.get(word) === "0.3.5") return [];
  if (!isOnly(owner.expr, state, "node", "events") || !has(state.valuesOf(owner.expr), "node")) return [];
  const isNewer = NODE_METHODS.has(word);
  const isCaught = isNewer ? mayCatch(step, "AttributeError") : step.catches.includes("AttributeError");
  const asks = new RegExp(String.raw`\b(has|get|set)attr\([^\n]*["']${word}["']|\.${word} *=[^=]`);
  const isAsked = state.source.files.some(
    ({ text }) => asks.test(text) || (isNewer && /dora\.__version__|version\(["']dora/.test(text)),
  );
  return isCaught || isAsked ? [] : [{ kind: "node method", word, at: spanOf(step) }];
}

export function apiUsesIn(state: State): ApiUse[] {
  if (!state.seen.hasNode) return [];
  const { steps } = walk(state, {
    event: {},
    follows: ({ parts }) =>
      parts.some(({ expr }) => state.valuesOf(expr).some(({ kind }) => kind === "node" || kind === "eventType")),
  });
  const uses = steps.flatMap((step) => [
    ...unknownKey(step, state),
    ...unknownTypes(step, state),
    ...newerMethod(step, state),
    ...[refusedData(step, state)].filter((use) => use !== undefined),
  ]);
  const distinct = new Map(uses.map((use) => [`${use.at.file.path} ${use.at.start} ${use.word}`, use]));
  return [...distinct.values(), ...missingStatus(state)];
}
