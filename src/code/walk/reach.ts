// Which code has to do with dora, itself or through what it calls.
import { reachable } from "../../graph/digraph";
import { memoize } from "../../source/memo";
import { setIn } from "../analysis/observations";
import type { State } from "../analysis/state";
import { has, isId, type Routine } from "../analysis/values";
import { type Expr, exprsIn } from "../syntax";

export const reachOf = memoize((state: State) => {
  const { seen } = state;
  const receives = (expr: Expr): boolean =>
    seen.receives.has(expr) || (expr.kind === "each" && has(state.valuesOf(expr), "event"));
  const callers = new Map<Routine, Set<Routine>>();
  const users = new Set<Routine>();
  const arrivals = new Map<Expr, Routine>();
  for (const routine of state.reached) {
    for (const expr of exprsIn(routine.definition.body)) {
      for (const callee of seen.callees.get(expr) ?? []) setIn(callers, callee).add(routine);
      if (receives(expr)) arrivals.set(expr, routine);
      if (arrivals.has(expr) || seen.sends.has(expr) || seen.idTests.has(expr) || seen.escapes.has(expr))
        users.add(routine);
    }
  }
  const withCallers = (routines: Iterable<Routine>) => reachable(routines, (routine) => callers.get(routine) ?? []);
  const { eventFields, idTests, typeTests, decided, macros } = seen;
  const notable = new Set(
    [eventFields, idTests, typeTests, decided, macros, arrivals].flatMap((each) => [...each.keys()]),
  );
  for (const [expr, values] of seen.values) if (has(values, "event") || values.some(isId)) notable.add(expr);
  return {
    /** The expressions that have to do with the event, or decide a path. Most do not. */
    notable,
    /** The routines that send, receive or look at an id. */
    involved: withCallers(users),
    withCallers,
    /** The places in the code that take an event. */
    arrivals,
  };
});
