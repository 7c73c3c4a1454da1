// One trace, with the lookups that the questions about messages share.
import { groupBy } from "../../../graph/digraph";
import type { Expr } from "../../syntax";
import type { Step, Trace } from "../../walk/step";
import { outerOf } from "../steps";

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
