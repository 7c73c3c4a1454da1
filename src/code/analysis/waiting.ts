// Whether the code can do anything before an input arrives.
import type { Span } from "../../source/file";
import { type Expr, partsOf } from "../syntax";
import type { Entries } from "./entries";
import type { State } from "./state";
import { has, NOTHING, type Routine } from "./values";

/** Where the code waits, if it sends nothing and starts nothing until an input has come. */
export function whereItOnlyWaits(state: State, { first, handlers, others }: Entries): Span | undefined {
  const { seen } = state;
  const polls = [...seen.receives.values()].includes("polls");
  const isForInputs = seen.sends.size > 0 || seen.idTests.size > 0;
  if (polls || !isForInputs || seen.startsThread || seen.handsOverNode || seen.openInputs) return undefined;
  const [handler] = handlers;
  let place = handler?.file.span(
    handler.definition.start,
    handler.file.lineEnd(handler.file.lineOf(handler.definition.start)),
  );
  let sendsFirst = false;
  const routines = new Set<Routine>([...first, ...others]);

  /** Whether the code after it runs only once an event has come. */
  const waits = (expr: Expr, routine: Routine): boolean => {
    if (expr.kind === "loop") {
      if (!waits(expr.head, routine)) waits(expr.body, routine);
      return false;
    }
    if (expr.kind === "branch") {
      const [{ test } = { test: undefined }] = expr.arms;
      if (test && waits(test, routine)) return true;
      for (const part of partsOf(expr).slice(test ? 1 : 0)) waits(part, routine);
      return false;
    }
    if (partsOf(expr).some((part) => waits(part, routine))) return true;
    sendsFirst ||= seen.sends.has(expr);
    for (const callee of seen.callees.get(expr) ?? []) routines.add(callee);
    const isReceive =
      seen.receives.has(expr) || (expr.kind === "each" && has(seen.valuesAt.get(expr) ?? NOTHING, "event"));
    if (isReceive) place ??= routine.file.span(expr.start, expr.end);
    return isReceive;
  };

  for (const routine of routines) waits(routine.definition.body, routine);
  return sendsFirst ? undefined : place;
}
