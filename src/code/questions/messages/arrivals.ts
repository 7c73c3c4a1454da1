// Whether the code that runs for one input can be told apart from the rest.
import type { State } from "../../analysis/state";
import { has, isId, only } from "../../analysis/values";
import type { Expr } from "../../syntax";
import { reachOf } from "../../walk/reach";
import { originsOf, type Step, type Trace } from "../../walk/step";

/** A library calls the function that this is in, as a thread or as a callback. */
export function isCalledBack(step: Step, state: State): boolean {
  for (let { visit } = step; visit.caller; visit = visit.caller.visit) {
    const { expr, parts } = visit.caller;
    const isGiven = parts
      .slice(1)
      .some((part) => only(state.valuesOf(part.expr), "function").some(({ routine }) => routine === visit.routine));
    if (isGiven || state.seen.effects.has(expr)) return true;
  }
  return false;
}

/** Whether two calls lead to a step alike, as when each of a package's entries calls the same `run()`. */
function isSameWay(one: Step, other: Step): boolean {
  const callsWithArguments = (step: Step): Expr[] => {
    const calls = [step.expr];
    for (let { caller } = step.visit; caller; caller = caller.visit.caller)
      if (caller.expr.kind === "call" && caller.expr.args.length > 0) calls.push(caller.expr);
    return calls;
  };
  const [mine, theirs] = [callsWithArguments(one), callsWithArguments(other)];
  return mine.length === theirs.length && mine.every((expr, index) => expr === theirs[index]);
}

/** Whether events come at one place, to which no library's call leads. This needs no walk. */
export function waitsAtOnePlace(state: State): boolean {
  const { openInputs, callees, effects } = state.seen;
  const { arrivals, withCallers } = reachOf(state);
  const waiting = withCallers(arrivals.values());
  const leadsThere = (call: Expr): boolean => [...(callees.get(call) ?? [])].some((routine) => waiting.has(routine));
  return !openInputs && arrivals.size <= 1 && ![...effects.keys()].some(leadsThere);
}

/**
 * One walk stands for one event. That holds where events come straight from dora, and where each test of an id is a
 * test of the event that has just come.
 */
export function takesEventsPlainly(trace: Trace, state: State): boolean {
  const { seen, entries } = state;
  const arrivals = trace.steps.filter(({ isArrival }) => isArrival);
  const isForeign = (part: Step): boolean => {
    const values = state.valuesOf(part.expr);
    const isEvent = has(values, "event");
    if (!isEvent && !values.some(isId)) return false;
    const isKept = ({ expr, cell, visit }: Step) =>
      expr.kind === "name" && !(entries.handlers.includes(visit.routine) && cell?.isParameter);
    return !values.every((value) => isId(value) || value.kind === "event") || originsOf(part).some(isKept);
  };
  const hasDoubt = ({ expr, parts }: Step): boolean => {
    if (expr.kind === "assign") return expr.target.kind === "index" && has(state.valuesOf(expr.target.of), "event");
    return (seen.idTests.has(expr) || seen.eventFields.has(expr)) && parts.some(isForeign);
  };
  return (
    Math.min(arrivals.length, 1) + entries.handlers.length === 1 &&
    arrivals.every(
      (step) => seen.receives.has(step.expr) && isSameWay(step, arrivals[0] as Step) && !isCalledBack(step, state),
    ) &&
    !trace.steps.some(hasDoubt)
  );
}
