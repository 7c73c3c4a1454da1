// What is known of a step's value, once its parts are walked: its sources, its truth, and how much of an input it carries.
import { type Effect, ENVELOPE, NONE } from "../analysis/observations";
import type { State } from "../analysis/state";
import { has, isId } from "../analysis/values";
import { type Assumptions, idTruth, typeTruth } from "./assumptions";
import type { Step } from "./step";
import type { Binding } from "./variables";

export const mostCarried = (steps: readonly Step[]): number =>
  steps.reduce((most, { carries }) => Math.max(most, carries), NONE);

export function takeValue(step: Step, { sources, isExact }: Binding): void {
  const first = sources[0];
  step.sources = sources;
  step.isExact = isExact;
  step.carries = Math.max(step.carries, mostCarried(sources));
  if (!isExact || !sources.every(({ truth }) => truth === first?.truth)) return;
  step.truth = first?.truth;
  step.byName = sources.some(({ byName }) => byName);
}

export const givesReceiver = (effect: Effect | undefined): boolean =>
  effect === "passes" || effect === "keepsError" || effect === "unwraps" || effect === "returnsError";

/** For a call. `head` is its receiver, and `effect` what a library does in it. */
export function takeResult(step: Step, head: Step, effect: Effect | undefined): void {
  if (effect || step.isSkipped || step.entered.length === 0)
    step.carries = Math.max(step.carries, mostCarried(step.parts));
  if (givesReceiver(effect)) takeValue(step, { sources: [head], isExact: true });
  if (effect === "some" || effect === "ok")
    takeValue(step, { sources: step.parts.slice(1), isExact: step.parts.length === 2 });
  if (effect === "some" || effect === "error") step.truth = effect === "some";
  if (effect === "ok" && !step.byName) step.truth = undefined;
  if (effect === "logs") step.carries = NONE;
}

/** Says whether the input's name decided the step. Only the steps that `reachOf` calls `notable` are sure to get here. */
export function applyAssumptions(step: Step, assumptions: Assumptions, state: State): boolean {
  const { expr } = step;
  const values = state.valuesOf(expr);
  const isEvent = has(values, "event");
  if (isEvent || values.some(isId)) step.carries = Math.max(step.carries, ENVELOPE);
  step.carries = state.seen.eventFields.get(expr) ?? step.carries;
  const byId = idTruth(step, assumptions, state);
  if (byId !== undefined) [step.truth, step.byName, step.isExact, step.carries] = [byId, true, false, NONE];
  step.truth ??= state.seen.decided.get(expr) ?? typeTruth(step, assumptions, state) ?? assumptions.decide?.(step);
  if (assumptions.event?.type && isEvent && values.length === 1 && expr.kind !== "each") step.truth ??= true;
  return byId !== undefined;
}
