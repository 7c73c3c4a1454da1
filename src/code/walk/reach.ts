// Which code has to do with dora, itself or through what it calls.
import { memoize } from "../../source/memo";
import { setIn } from "../analysis/observations";
import type { State } from "../analysis/state";
import { has, type Routine } from "../analysis/values";
import { type Expr, visitAll } from "../syntax";

function withCallers(routines: Set<Routine>, callers: Map<Routine, Set<Routine>>): Set<Routine> {
  for (const routine of routines) for (const caller of callers.get(routine) ?? []) routines.add(caller);
  return routines;
}

export const reachOf = memoize((state: State) => {
  const { seen } = state;
  const receives = (expr: Expr): boolean =>
    seen.receives.has(expr) || (expr.kind === "each" && has(state.valuesOf(expr), "event"));
  const callers = new Map<Routine, Set<Routine>>();
  const [receiving, involved] = [new Set<Routine>(), new Set<Routine>()];
  const arrivals = new Map<Expr, Routine>();
  for (const routine of state.reached) {
    visitAll(routine.definition.body, (expr) => {
      for (const callee of seen.callees.get(expr) ?? []) setIn(callers, callee).add(routine);
      if (seen.sends.has(expr) || seen.idTests.has(expr) || seen.escapes.has(expr)) involved.add(routine);
      if (!receives(expr)) return;
      arrivals.set(expr, routine);
      receiving.add(routine);
      involved.add(routine);
    });
  }
  withCallers(receiving, callers);
  return {
    /** The routines that send, receive or look at an id. */
    involved: withCallers(involved, callers),
    withCallers: (routines: Set<Routine>) => withCallers(routines, callers),
    receives,
    /** The places in the code that take an event. */
    arrivals,
    mayReceive: memoize((code: Expr): boolean => {
      let found = false;
      visitAll(code, (expr) => {
        found ||= receives(expr) || [...(seen.callees.get(expr) ?? [])].some((callee) => receiving.has(callee));
      });
      return found;
    }),
  };
});
