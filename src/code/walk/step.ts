// The trace that a walk leaves, and what every question asks of it.
import type { State } from "../analysis/state";
import type { Cell, Routine } from "../analysis/values";
import { type Expr, methodIn } from "../syntax";

/** One call of a routine. */
export interface Visit {
  readonly routine: Routine;
  /** None where dora, the system or a library calls it. */
  readonly caller: Step | undefined;
  body?: Step;
  /** The values that it returns. */
  readonly returns: Step[];
  /** A path reaches the end of its body. */
  canFallThrough: boolean;
}

/** A test that came out this way on the way to a step. It need not be around the step: an early exit counts too. */
export interface Condition {
  readonly test: Step;
  readonly holds: boolean;
  readonly outer: Condition | undefined;
}

/** What holds at a place in the walk. */
export interface Path {
  /** Every path that does not fail gets here: from the start, or else from the arrival of the event. */
  readonly isSure: boolean;
  /** How the event came, if this runs only once one has. */
  readonly afterEvent: "waits" | "polls" | undefined;
  /** The exceptions that a `try` around it catches, in its callers too. An empty name stands for any. */
  readonly catches: readonly string[];
  readonly conditions: Condition | undefined;
  /** The branch whose tests of the id sent this input here. */
  readonly chosenBy: Step | undefined;
  /** This is the code for an earlier input, which came at one of the `passedWaits`. */
  readonly isBefore: boolean;
}

/** One expression, as it runs on one path and in one call. */
export interface Step extends Path {
  readonly expr: Expr;
  readonly visit: Visit;
  readonly parent: Step | undefined;
  /** What was walked inside it, in order, less the bodies of functions. A call has its receiver or callee first. */
  readonly parts: Step[];
  /** The calls of the project's functions that it makes. */
  readonly entered: Visit[];
  /** It may also run a function of the project that the walk did not enter. */
  isSkipped: boolean;
  /** Something takes its value. */
  readonly isUsed: boolean;
  /** The variable that a name reads or an assignment writes. */
  cell: Cell | undefined;
  /** Where its value comes from: what a variable was given, what a call returns, the last item of a block. */
  sources: readonly Step[];
  /** Its value is always that of one of `sources`. */
  isExact: boolean;
  truth: boolean | undefined;
  /** A test of the id decided `truth`, or `exits`. */
  byName: boolean;
  /** It reads a variable that was set for this input, and that the code for another name would have changed. */
  isDefault: boolean;
  /** `NONE`, `ENVELOPE` or `DATA`. */
  carries: number;
  /** The event arrives here. */
  isArrival: boolean;
  /** The code after it is not reached. */
  exits: boolean;
  /** A step that finishes later has a higher number. */
  order: number;
}

export interface Trace {
  /** In the order in which they finish. Code that cannot run under the assumptions is not in it. */
  readonly steps: readonly Step[];
  /** The calls from outside the program. */
  readonly visits: readonly Visit[];
  /** False when a function that sends, receives or tests an id was left out, for its depth or its many calls. */
  readonly isComplete: boolean;
}

/** The expressions that made a step's value. A name or a call that cannot be followed further is among them. */
export function originsOf(step: Step, passesOn = ({ isExact }: Step) => isExact): Step[] {
  const all = new Set([step]);
  for (const each of all) if (passesOn(each)) for (const source of each.sources) all.add(source);
  return [...all].filter((each) => !passesOn(each));
}

/** The one text that a step is, in this call of its function. */
export function textOf(step: Step, state: State): string | undefined {
  const values = originsOf(step).flatMap(({ expr }) => state.valuesOf(expr));
  const [text, other] = new Set(values.map((value) => (value.kind === "text" ? value.text : undefined)));
  return values.every(({ kind }) => kind === "text") && other === undefined ? text : undefined;
}

/** Whether the program fails when this step's value is an error: it is unwrapped, or returned all the way up. */
export function errorIsFatal(step: Step, state: State): boolean {
  for (let inner: Step | undefined = step; inner; ) {
    const parent: Step | undefined = inner.parent;
    if (!parent) return false;
    const { expr } = parent;
    const effect = methodIn(expr)?.of === inner.expr ? state.seen.effects.get(expr) : undefined;
    if (effect === "unwraps") return true;
    if (effect === "returnsError" || (expr.kind === "exit" && expr.how === "return")) inner = parent.visit.caller;
    else if (effect === "keepsError" || (expr.kind === "block" && expr.body.at(-1) === inner.expr)) inner = parent;
    else return false;
  }
  return true;
}
