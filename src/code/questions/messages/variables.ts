// Plain state: a variable that starts as None, a flag or -1, and that code must change before it gets past a test.
import { memoize } from "../../../source/memo";
import { ANY_FIELD, libraryBasesOf, lineageOf } from "../../analysis/classes";
import type { State } from "../../analysis/state";
import type { Cell } from "../../analysis/values";
import type { Precondition, Reaction } from "../../messages/facts";
import type { Expr } from "../../syntax";
import { originsOf, type Step } from "../../walk/step";
import { findInReached } from "../steps";
import type { Run } from "./run";
import type { Walker } from "./walker";

type Constant = number | boolean | null;

interface Variable {
  readonly number: number;
  readonly initial: Constant;
}

const COMPARISONS = new Map<string | undefined, (a: number, b: number) => boolean>([
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

/** The one variable or field that a step reads. */
export function variableAt({ expr, cell }: Step, state: State): Cell | undefined {
  if (expr.kind !== "member") return expr.kind === "name" ? cell : undefined;
  const [object, other] = state.valuesOf(expr.of);
  // A library's base class may set any field.
  if (object?.kind !== "instance" || other || libraryBasesOf(object.of).length > 0) return undefined;
  const classes = [...lineageOf(object.of)];
  const cells = classes.flatMap(({ members }) => members.get(expr.name) ?? []);
  return cells.length === 1 && !classes.some(({ members }) => members.has(ANY_FIELD)) ? cells[0] : undefined;
}

/** The one constant that a step is, or assigns. */
function constantAt(step: Step | undefined): Constant | undefined {
  const [origin, other] = step ? originsOf(step) : [];
  if (!origin || other) return undefined;
  const { expr, parts } = origin;
  if (expr.kind === "constant") return expr.value;
  // `a, b = None, None`
  const tuple = expr.kind === "index" && parts[0]?.isExact ? parts[0].sources[0] : undefined;
  const position = constantAt(parts[1]);
  const isPlain = tuple?.expr.kind === "collection" && parts[0]?.expr.start === tuple.expr.start;
  return isPlain && typeof position === "number" ? constantAt(tuple.parts[position]) : undefined;
}

/** The variables that code changes in place, which no assignment shows. */
const changedInPlace = memoize(({ state, library: { setters } }: Walker): Set<Cell | undefined> => {
  const changedBy = (expr: Expr): Expr | false | undefined =>
    expr.kind === "member" ? setters?.test(expr.name) && expr.of : expr.kind === "name" && expr.isBorrowed && expr;
  return new Set(setters ? findInReached(state, changedBy).map(({ found }) => state.cells.get(found)) : []);
});

export class PlainState {
  readonly #variables = new Map<Cell, Variable | undefined>();

  constructor(
    readonly walker: Walker,
    readonly whole: Run,
  ) {
    // State matters only as a condition of a send.
    if (walker.state.seen.sends.size === 0) return;
    // This numbers every variable that a precondition may name.
    for (const test of new Set(whole.trace.steps.map(({ conditions }) => conditions?.test)))
      for (const holds of test ? [true, false] : []) this.#required(test as Step, holds);
  }

  #variableIn(cell: Cell): Variable | undefined {
    if (this.#variables.has(cell)) return this.#variables.get(cell);
    const writers = [...(cell.writers ?? [])];
    const isPlain =
      !cell.isParameter &&
      writers.every(([at]) => at.kind === "assign") &&
      writers.some(([at]) => at.kind === "assign" && /^(constant|name|index)$/.test(at.value.kind)) &&
      !changedInPlace(this.walker).has(cell) &&
      writers.filter(([, routine]) => !this.walker.isAlwaysEntered(routine)).length === 0;
    const initial = (isPlain ? writers : [])
      .flatMap(([at]) => this.whole.stepsAt(at))
      .map((step) => (step.afterEvent ? undefined : constantAt(step)))
      .find((value) => value !== undefined && (typeof value !== "number" || value === -1));
    this.#variables.set(cell, initial === undefined ? undefined : { number: this.#variables.size, initial });
    return this.#variables.get(cell);
  }

  /** The variable that a step reads, if it is plain state. */
  #plainAt(step: Step | undefined): Variable | undefined {
    const { state, library } = this.walker;
    if (!step || (library.isStaticallyTyped && step.expr.kind === "member")) return undefined;
    const cell = variableAt(step, state);
    const variable = cell && this.#variableIn(cell);
    if (variable) return variable;
    return step.isExact && step.sources.length === 1 ? this.#plainAt(step.sources[0]) : undefined;
  }

  /** The variables that must have changed for a test to come out this way. */
  #required(test: Step, holds: boolean): number[] {
    const { expr, parts } = test;
    if (test.truth !== undefined) return [];
    if (expr.kind === "not" && expr.equals === undefined) return parts[0] ? this.#required(parts[0], !holds) : [];
    if (expr.kind === "logic") {
      const open = parts.filter(({ truth }) => truth === undefined);
      return holds === (expr.op === "and") || open.length === 1
        ? open.flatMap((part) => this.#required(part, holds))
        : [];
    }
    const compare = expr.kind === "other" ? COMPARISONS.get(expr.op) : undefined;
    const isEquality = expr.kind === "not" || (expr.kind === "test" && expr.op === "equals");
    const plain = this.#plainAt(compare || isEquality ? parts[0] : test);
    if (!plain) return test.isExact && test.sources.length === 1 ? this.#required(test.sources[0] as Step, holds) : [];
    const { number: variable, initial } = plain;
    const other = expr.kind === "not" ? expr.equals : constantAt(parts[1]);
    if (!compare && !isEquality) return Boolean(initial) === holds ? [] : [variable];
    if (typeof other !== typeof initial) return [];
    return (compare ? compare(Number(initial), Number(other)) : initial === other) === holds ? [] : [variable];
  }

  preconditionOf({ conditions }: Step): Precondition {
    const variables = new Set<number>();
    for (let each = conditions; each; each = each.outer) {
      this.walker.state.step(4);
      for (const variable of this.#required(each.test, each.holds)) variables.add(variable);
    }
    return [...variables];
  }

  /** The steps that give another value to a variable. */
  changesIn(run: Run, counts: (step: Step) => boolean): Reaction["changes"] {
    return [...this.#variables].flatMap(([{ writers }, variable]) => {
      if (!variable) return [];
      return [...(writers?.keys() ?? [])]
        .flatMap((at) => run.stepsAt(at))
        .filter((step) => constantAt(step) !== variable.initial && counts(step))
        .map((step) => ({ variable: variable.number, after: this.preconditionOf(step) }));
    });
  }
}
