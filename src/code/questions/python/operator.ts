// What dora asks of a Python operator: a method `on_event`, which always gives a status.
import type { Span } from "../../../source/file";
import { findMember, libraryBasesOf, lineageOf } from "../../analysis/classes";
import type { State } from "../../analysis/state";
import { only, type Routine } from "../../analysis/values";
import type { ApiUse } from "../../python/start/facts";
import type { Step, Visit } from "../../walk/step";
import { walk } from "../../walk/walk";
import { firstLineOf, isDecorated, spanOf } from "../steps";

const PLAIN_BASE = /^(object|abc\.ABC)$/;
/** The ways in which a class gets a method that its body does not define. */
const ADDS_METHOD =
  /\.on_event *=[^=]|\bsetattr\(|\bmetaclass *=|\b__(new|getattr|getattribute|init_subclass|dict)__\b|^@(?:[^\n]*\n(?!(async )?def )){1,30}?class /m;
/** What every operator receives sooner or later. */
const EVENT_TYPES = ["INPUT", "INPUT_CLOSED", "STOP"];

export function operatorWithoutHandler(state: State): Span | undefined {
  const [top] = state.source.isOperator ? state.entries.first : [];
  const cell = top?.scope.variables.get("Operator");
  const [definition] = cell?.writers?.keys() ?? [];
  if (!top || !cell || !definition || cell.values.length === 0) return undefined;
  const lacksHandler = cell.values.every(
    (value) =>
      value.kind === "class" &&
      !findMember(lineageOf(value), "on_event") &&
      libraryBasesOf(value).every((base) => base.kind === "external" && PLAIN_BASE.test(base.path)),
  );
  const mayGetOne = state.source.files.some(({ text }) =>
    ADDS_METHOD.test(text.replace(/^@(dataclasses\.)?dataclass/gm, "")),
  );
  return lacksHandler && !mayGetOne ? firstLineOf(top.file, definition) : undefined;
}

/** With several bases, Python's order of methods may not be the analysis's. An `async` function gives a coroutine. */
function runsAsWritten(routine: Routine, { classes, methods }: State): boolean {
  const { file, definition, yields } = routine;
  const hasRivals = (methods.get(definition.name)?.size ?? 0) > 1;
  const mayBeHidden = hasRivals && [...classes.values()].some(({ bases }) => only(bases.values, "class").length > 1);
  return !yields && !mayBeHidden && !isDecorated(routine) && !file.text.startsWith("async", definition.start);
}

/** Only `return f()` is followed: a status in a variable may have been tested for None. */
function endWithoutStatus(visit: Visit, state: State): ApiUse | undefined {
  const { routine } = visit;
  const word = routine.definition.name;
  if (!runsAsWritten(routine, state)) return undefined;
  const inReturn = (value: Step): ApiUse | undefined => {
    if (/^(exit|constant|text)$/.test(value.expr.kind)) return { kind: "no status", word, at: spanOf(value) };
    if (value.expr.kind === "branch") return value.sources.map(inReturn).find(Boolean);
    const [callee, other] = value.expr.kind === "call" && !value.isSkipped ? value.entered : [];
    return callee && !other ? endWithoutStatus(callee, state) : undefined;
  };
  if (visit.canFallThrough) return { kind: "no status", word, at: firstLineOf(routine.file, routine.definition) };
  return visit.returns.map(inReturn).find(Boolean);
}

export function missingStatus(state: State): ApiUse[] {
  const [handler, other] = state.entries.handlers;
  if (!handler || other) return [];
  for (const type of EVENT_TYPES) {
    // The calls that matter are those whose result is returned, and those that may never return.
    const { visits, steps } = walk(state, {
      event: { type },
      follows: ({ afterEvent, isUsed, parent }) =>
        afterEvent !== undefined && (!isUsed || parent?.expr.kind === "exit"),
    });
    const neverReturns = ({ canFallThrough, returns }: Visit): boolean => !canFallThrough && returns.length === 0;
    if (steps.some(({ afterEvent, entered }) => afterEvent && entered.some(neverReturns))) return [];
    const visit = visits.findLast(({ routine }) => routine === handler);
    const found = visit && endWithoutStatus(visit, state);
    if (found) return [found];
  }
  return [];
}
