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
  #byExpr: ReadonlyMap<Expr, Step[]> | undefined;

  constructor(readonly trace: Trace) {}

  stepsAt(expr: Expr): readonly Step[] {
    this.#byExpr ??= groupBy(this.trace.steps, (step) => step.expr);
    return this.#byExpr.get(expr) ?? [];
  }

  /** The step of this run at the same place and in the same calls as one of another run. */
  twinOf(step: Step): Step | undefined {
    return this.stepsAt(step.expr).find((each) => haveSameCallers(each, step));
  }
}
