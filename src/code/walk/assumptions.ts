// What a walk takes for granted, and which tests that decides.
import { eventTypeKey } from "../analysis/observations";
import type { State } from "../analysis/state";
import { only, type Routine } from "../analysis/values";
import { fits, isPattern } from "../names";
import type { Expr } from "../syntax";
import { originsOf, type Step, textOf } from "./step";

/** An id that fits none of the names that the code tests for. */
export const OTHER_ID = Symbol("another id");

export interface Assumptions {
  /** What arrives wherever the code waits. With none, nothing ever does. With no `type` or `id`, it may have any. */
  readonly event?: { readonly type?: string; readonly id?: string | typeof OTHER_ID };
  /** An input of any name arrives at these places, and the event only at the later ones that it leads to. */
  readonly passedWaits?: ReadonlySet<Expr> | undefined;
  /** Decides a test that the event does not. */
  decide?(test: Step): boolean | undefined;
  /** Whether to enter a function that has nothing to do with dora or with the event. */
  follows?(call: Step, routine: Routine): boolean;
}

const EVENT_TYPES =
  /^(input(closed|recovered|parseerror)?|allinputsclosed|stop|error|reload|unknown|timeout|empty|external|node\w+|param\w+)$/;

export function typeTruth({ expr }: Step, { event }: Assumptions, { seen }: State): boolean | undefined {
  const types = seen.typeTests.get(expr);
  if (!types || !event?.type) return undefined;
  // Each of dora's own events has the kind "dora".
  if (types.includes(eventTypeKey(event.type)) || types.includes("dora")) return true;
  return types.every((type) => EVENT_TYPES.test(type)) ? false : undefined;
}

export function idTruth(step: Step, { event }: Assumptions, state: State): boolean | undefined {
  const id = event?.id;
  const test = state.seen.idTests.get(step.expr);
  if (!test || test.isOpen || id === undefined || step.isBefore) return undefined;
  // A lookup with a default gives a value for any id.
  if (step.expr.kind === "call" && step.expr.args.length > 1) return undefined;
  if (id === OTHER_ID || !test.names.some(({ text }) => fits(text, id))) return false;
  if (step.expr.kind !== "test") return undefined;
  // A helper may compare the id with another name in each call.
  const name = step.expr.op === "equals" ? step.parts.map((part) => textOf(part, state)).find(Boolean) : undefined;
  const isWhole = test.names.every(({ text }) => !isPattern(text));
  if (name !== undefined && isWhole) return name === id;
  return test.isCertain && (isWhole || step.expr.op !== "equals") ? true : undefined;
}

/** What `HANDLERS[id](event)` calls for this input, where the table never changes. */
export function handlersForId({ expr, parts }: Step, { event }: Assumptions, state: State): Set<Routine> | undefined {
  const id = event?.id;
  if (typeof id !== "string" || expr.kind !== "call" || expr.callee.kind === "member" || !parts[0]) return undefined;
  const [lookUp, other] = originsOf(parts[0]);
  if (!lookUp?.parts[0] || other || !state.seen.idTests.get(lookUp.expr)?.isCertain) return undefined;
  const [table, second] = state.valuesOf(lookUp.parts[0].expr);
  if (table?.kind !== "collection" || second || table.changes.size + table.loose.values.length > 0) return undefined;
  const handlers = only(table.slots.get(id)?.values ?? [], "function");
  return handlers.length > 0 ? new Set(handlers.map(({ routine }) => routine)) : undefined;
}
