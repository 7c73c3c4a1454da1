// One trace, with the lookups that the questions about messages share.
import { groupBy } from "../../../graph/digraph";
import type { State } from "../../analysis/state";
import type { Routine } from "../../analysis/values";
import type { MessageLibrary } from "../../messages/shapes";
import type { Expr } from "../../syntax";
import type { Step, Trace } from "../../walk/step";
import { outerOf } from "../steps";

export interface Program {
  readonly state: State;
  readonly library: MessageLibrary;
  /** Asks for the next walk to enter a routine where it is called. */
  enter(routine: Routine): void;
  /** Whether the present walks enter a routine on every path to it. If not, this asks for the next ones to. */
  isAlwaysEntered(routine: Routine): boolean;
}

export function loopAround(step: Step | undefined): Step | undefined {
  let outer = step && outerOf(step);
  while (outer && outer.expr.kind !== "loop") outer = outerOf(outer);
  return outer;
}

function haveSameCallers(one: Step, other: Step): boolean {
  let [a, b] = [one.visit.caller, other.visit.caller];
  while (a && a.expr === b?.expr) [a, b] = [a.visit.caller, b.visit.caller];
  return !a && !b;
}

export class Run {
  readonly #byExpr: ReadonlyMap<Expr, Step[]>;
  readonly #order: ReadonlyMap<Step, number>;

  constructor(readonly trace: Trace) {
    this.#byExpr = groupBy(trace.steps, ({ expr }) => expr);
    this.#order = new Map(trace.steps.map((step, index) => [step, index]));
  }

  stepsAt(expr: Expr): readonly Step[] {
    return this.#byExpr.get(expr) ?? [];
  }

  /** The step of this run at the same place and in the same calls as one of another run. */
  twinOf(step: Step): Step | undefined {
    return this.stepsAt(step.expr).find((each) => haveSameCallers(each, step));
  }

  isBefore(one: Step, other: Step): boolean {
    return (this.#order.get(one) ?? 0) < (this.#order.get(other) ?? 0);
  }
}
