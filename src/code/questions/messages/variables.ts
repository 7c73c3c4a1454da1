// Plain state: a variable that starts as None, a flag or -1, and that code must change before it gets past a test.
import { ANY_FIELD, lineageOf } from "../../analysis/classes";
import type { State } from "../../analysis/state";
import type { Cell } from "../../analysis/values";
import type { Precondition, Reaction } from "../../messages/facts";
import { type Expr, visitAll } from "../../syntax";
import type { Step } from "../../walk/step";
import type { Program, Run } from "./run";

type Constant = number | boolean | null;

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
  if (object?.kind !== "instance" || other) return undefined;
  const classes = [...lineageOf(object.of)];
  const cells = classes.flatMap(({ members }) => members.get(expr.name) ?? []);
  return cells.length === 1 && !classes.some(({ members }) => members.has(ANY_FIELD)) ? cells[0] : undefined;
}

function constantIn(expr: Expr | undefined): Constant | undefined {
  const value = expr?.kind === "assign" ? expr.value : expr;
  return value?.kind === "constant" ? value.value : undefined;
}

/** The variables that code changes in place, which no assignment shows. */
function changedInPlace({ state, library }: Program): Set<Cell | undefined> {
  const cells = new Set<Cell | undefined>();
  for (const routine of library.setters ? state.reached : []) {
    visitAll(routine.definition.body, (expr) => {
      const named =
        expr.kind === "member" && library.setters?.test(expr.name)
          ? expr.of
          : expr.kind === "name" && expr.isBorrowed
            ? expr
            : undefined;
      if (named) cells.add(state.cells.get(named));
    });
  }
  return cells;
}

export class PlainState {
  /** In the order of their numbers. */
  readonly #initial = new Map<Cell, Constant | undefined>();
  #changedInPlace: Set<Cell | undefined> | undefined;

  constructor(
    readonly program: Program,
    readonly whole: Run,
  ) {
    // This numbers every variable that a precondition may name.
    for (const test of new Set(whole.trace.steps.map(({ conditions }) => conditions?.test)))
      for (const holds of test ? [true, false] : []) this.#required(test as Step, holds);
  }

  #initialOf(cell: Cell | undefined): Constant | undefined {
    if (!cell || this.#initial.has(cell)) return cell && this.#initial.get(cell);
    const writers = [...(cell.writers ?? [])];
    const values = writers.map(([at]) => ({ at, value: constantIn(at) }));
    const first = values.find(
      ({ at, value }) =>
        value !== undefined &&
        (typeof value !== "number" || value === -1) &&
        this.whole.stepsAt(at).some(({ afterEvent }) => !afterEvent),
    );
    this.#changedInPlace ??= first && changedInPlace(this.program);
    const isPlain =
      first &&
      !cell.isParameter &&
      !this.#changedInPlace?.has(cell) &&
      writers.every(([at]) => at.kind === "assign") &&
      writers.filter(([, routine]) => !this.program.isAlwaysEntered(routine)).length === 0;
    this.#initial.set(cell, isPlain ? first.value : undefined);
    return this.#initial.get(cell);
  }

  /** The variable that a step reads, if it is plain state. */
  #plainAt(step: Step | undefined): { variable: number; initial: Constant } | undefined {
    const { state, library } = this.program;
    if (!step || (library.isStaticallyTyped && step.expr.kind === "member")) return undefined;
    const cell = variableAt(step, state);
    const initial = this.#initialOf(cell);
    if (cell && initial !== undefined) return { variable: [...this.#initial.keys()].indexOf(cell), initial };
    return step.isExact && step.sources.length === 1 ? this.#plainAt(step.sources[0]) : undefined;
  }

  /** The variables that must have changed for a test to come out this way. */
  #required(test: Step, holds: boolean): number[] {
    const { expr, parts } = test;
    if (expr.kind === "not") return parts[0] ? this.#required(parts[0], !holds) : [];
    if (expr.kind === "logic") {
      const open = parts.filter(({ truth }) => truth === undefined);
      return holds === (expr.op === "and") || open.length === 1
        ? open.flatMap((part) => this.#required(part, holds))
        : [];
    }
    const compare = expr.kind === "other" ? COMPARISONS.get(expr.op) : undefined;
    const isEquality = expr.kind === "test" && expr.op === "equals";
    const plain = this.#plainAt(compare || isEquality ? parts[0] : test);
    if (!plain) return test.isExact && test.sources.length === 1 ? this.#required(test.sources[0] as Step, holds) : [];
    const { variable, initial } = plain;
    const other = constantIn(parts[1]?.expr);
    if (!compare && !isEquality) return Boolean(initial) === holds ? [] : [variable];
    if (typeof other !== typeof initial || initial === null) return [];
    return (compare ? compare(Number(initial), Number(other)) : initial === other) === holds ? [] : [variable];
  }

  preconditionOf({ conditions }: Step): Precondition {
    const variables = new Set<number>();
    for (let each = conditions; each; each = each.outer) {
      this.program.state.step();
      for (const variable of this.#required(each.test, each.holds)) variables.add(variable);
    }
    return [...variables];
  }

  /** The steps that give another value to a variable. */
  changesIn(run: Run, counts: (step: Step) => boolean): Reaction["changes"] {
    return [...this.#initial].flatMap(([cell, initial], variable) => {
      const writers = initial === undefined ? [] : [...(cell.writers?.keys() ?? [])];
      const steps = writers.flatMap((at) => (constantIn(at) === initial ? [] : run.stepsAt(at)));
      return steps.filter(counts).map((step) => ({ variable, after: this.preconditionOf(step) }));
    });
  }
}
