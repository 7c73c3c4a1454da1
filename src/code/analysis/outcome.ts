// What an expression comes to for one input.
import { type Expr, lastName } from "../syntax";
import { has, NOTHING, only, type Values } from "./values";

// How much of the input a value carries.
export const NONE = 0;
/** Its id, its metadata, or the event as a whole. */
export const ENVELOPE = 1;
export const DATA = 2;

export interface Outcome {
  readonly carries: number;
  /** Its truth, where that is the same for every such input. */
  readonly truth?: boolean | undefined;
  /** A test of the id decided the truth. */
  readonly byName?: boolean | undefined;
  /** The code after it is not reached. */
  readonly exits?: boolean;
  /** The inputs with known names left here, so the code after it is for the others. */
  readonly filters?: boolean;
}

export const PLAIN: Outcome = { carries: NONE };
const OTHER_EVENTS =
  /(^|[._])(Stop|InputClosed|AllInputsClosed|InputRecovered|InputParseError|Error|Reload|Unknown|Timeout|Empty|External|Node[A-Z]\w+|Param\w+|[A-Z_]{4,})$/;

/** Whether a test of the event's type passes for an input. */
export function typeTruth(expr: Expr, valuesOf: (expr: Expr) => Values): boolean | undefined {
  let spellings: string[] = [];
  if (expr.kind === "variant" && has(valuesOf(expr.of), "event")) spellings = [expr.path];
  if (expr.kind === "test") {
    const other = has(valuesOf(expr.left), "eventType")
      ? expr.right
      : has(valuesOf(expr.right), "eventType")
        ? expr.left
        : undefined;
    const values = (other ? valuesOf(other) : NOTHING).flatMap((value) =>
      value.kind === "collection" ? value.items.values : [value],
    );
    spellings = values.map((value) =>
      value.kind === "text" ? value.text : value.kind === "external" ? value.path : "",
    );
  }
  if (spellings.some((spelling) => /(^|[._])(input|dora)$/i.test(spelling))) return true;
  return spellings.length > 0 && spellings.every((spelling) => OTHER_EVENTS.test(spelling) || spelling === "external")
    ? false
    : undefined;
}

export function merge(outcomes: readonly Outcome[]): Outcome {
  const [first] = outcomes;
  const isSame = outcomes.every(({ truth }) => truth === first?.truth);
  const carries = outcomes.reduce((most, outcome) => Math.max(most, outcome.carries), NONE);
  return { carries, truth: isSame ? first?.truth : undefined, byName: isSame && first?.byName };
}

export function fieldOfEvent(field: Expr): number {
  const name = field.kind === "text" ? field.value : lastName(field);
  return /^(type|kind|error)$/.test(name) ? NONE : /^(id|metadata|input|event)$/.test(name) ? ENVELOPE : DATA;
}

export function holdsEvent(values: Values): boolean {
  return has(values, "event") || only(values, "collection").some(({ items }) => has(items.values, "event"));
}

export function endsInExit(expr: Expr): boolean {
  return expr.kind === "exit" || (expr.kind === "block" && expr.body.slice(-2).some(endsInExit));
}
