// What a program does before any event has come.
import type { Span } from "../../source/file";
import { noteName } from "../analysis/observations";
import type { State } from "../analysis/state";
import { has, type Routine } from "../analysis/values";
import { isPattern, type Name } from "../names";
import { errorIsFatal, type Step, type Trace } from "../walk/step";
import { walk } from "../walk/walk";
import { firstLineOf, isWrapped, spanOf } from "./steps";

/** For one walk: it enters each function that surely runs, at least once. */
export function followsSureCalls(): (call: Step, routine: Routine) => boolean {
  const entered = new Map<Routine, number>();
  return ({ isSure, expr }, routine) => {
    const count = entered.get(routine) ?? 0;
    if (isSure) entered.set(routine, count + 1);
    // A module runs once. A helper may read another variable in each call.
    return isSure && count < (expr.kind === "import" ? 1 : 20);
  };
}

/** The steps that are `isSure` always run at start. */
export const walkStart = (state: State): Trace => walk(state, { follows: followsSureCalls() });

/** The variables without which the program fails at start. */
export function requiredEnv(start: Trace, state: State): Name[] {
  const { envReads, optionalEnv, setsAnyEnv } = state.seen;
  const required = new Map<string, Name>();
  for (const step of setsAnyEnv ? [] : start.steps) {
    const read = step.isSure && step.catches.length === 0 ? envReads.get(step.expr) : undefined;
    if (!read || isPattern(read.text) || optionalEnv.has(read.text) || isWrapped(step, state)) continue;
    // The table may be another one than the environment.
    const isCertain = step.expr.kind !== "index" || state.valuesOf(step.expr.of).length === 1;
    if (isCertain && (read.whenUnset === "raises" || errorIsFatal(step, state))) noteName(required, read);
  }
  return [...required.values()];
}

/** Where the code waits, if it sends nothing and starts nothing until an input has come. */
export function whereItOnlyWaits(start: Trace, state: State): Span | undefined {
  const { seen, entries } = state;
  const polls = [...seen.receives.values()].includes("polls");
  const isForInputs = seen.sends.size > 0 || seen.idTests.size > 0;
  const wakesOtherwise = [...seen.typeTests.values()].flat().some((type) => type.startsWith("param"));
  const mayActAlone = seen.needNotWait || seen.losesNode || seen.openInputs || !start.isComplete;
  if (polls || !isForInputs || wakesOtherwise || mayActAlone || start.steps.some(({ expr }) => seen.sends.has(expr)))
    return undefined;
  const [handler] = entries.handlers;
  if (handler) return firstLineOf(handler.file, handler.definition);
  const waits = start.steps.filter(({ isArrival }) => isArrival);
  // A loop may run over something else than the events, and an iterator that is only stored does not wait yet.
  const mayGoOn = ({ expr, parent }: Step): boolean =>
    expr.kind === "each"
      ? has(state.valuesOf(expr.of), "unknown")
      : parent?.expr.kind === "assign" && !has(state.valuesOf(expr), "event");
  if (waits.some(mayGoOn)) return undefined;
  return waits[0] && spanOf(waits[0]);
}
