// The entries that a table has where it is used: those that it was made with, and those that were added since.
import { groupBy } from "../../../graph/digraph";
import { memoize } from "../../../source/memo";
import { NONE } from "../../analysis/observations";
import type { State } from "../../analysis/state";
import { only } from "../../analysis/values";
import { anyOf, type ShapeOf, type Shapes, scalar, sole, textIn } from "../../messages/shapes";
import { type Expr, lastName, methodIn } from "../../syntax";
import { originsOf, type Step } from "../../walk/step";
import { outerOf } from "../steps";
import { loopAround, type Run } from "./run";
import type { Walker } from "./walker";

export interface Contents {
  /** Each key that it may have. One with known values is always there. */
  readonly entries: Map<string, Shapes>;
  /** It also has the keys of the input's metadata. */
  forwards: boolean;
}

export interface Reader {
  readonly walker: Walker;
  readonly run: Run;
  /** Where the input arrives. An operator has no such step. */
  readonly arrival: Step | undefined;
  shapesOf(step: Step | undefined): Shapes;
  contentsOf(table: ShapeOf<"table">, use: Step): Contents | undefined;
}

const ADDS = /^(insert|setdefault)$/;
const ADDS_ALL = /^(update|extend|append)$/;
const REMOVES = /^(pop|remove|clear|retain)$/;

/** Whether every path to `use` has run `change`. */
function alwaysPrecedes(change: Step, use: Step): boolean {
  const around = new Set<Step>();
  for (let step = outerOf(use); step; step = outerOf(step)) around.add(step);
  let outer = change.parent;
  while (outer?.expr.kind === "block" && !around.has(outer)) outer = outer.parent;
  return !!outer && outer.expr.kind === "block";
}

/** Gathers the entries of one table. Each method is false when keys of unknown names may have come in. */
class Builder implements Contents {
  readonly entries = new Map<string, Shapes>();
  forwards = false;

  constructor(readonly reader: Reader) {}

  set(keys: Shapes, values: Shapes, isSure: boolean): boolean {
    const names = keys?.map((key) => textIn([key]));
    if (!names?.every((name) => name !== undefined)) return false;
    for (const name of names) {
      const known = this.entries.has(name) ? [this.entries.get(name)] : isSure && names.length === 1 ? [] : [undefined];
      this.entries.set(name, anyOf([...known, values]));
    }
    return true;
  }

  /** From a table, or from a list of pairs. */
  setAll(from: Shapes, at: Step, isSure: boolean): boolean {
    const isOnly = isSure && from?.length === 1;
    return !!from?.every((shape) => {
      if (shape.kind === "sequence")
        return shape.items.every((item) => {
          const [key, value] = sole(item, "sequence")?.items ?? [];
          return this.set(key, value, isOnly && shape.isWhole);
        });
      const other = shape.kind === "table" ? this.reader.contentsOf(shape, at) : undefined;
      // The input's own keys may replace the values that were there.
      if (other?.forwards) for (const key of this.entries.keys()) this.entries.set(key, undefined);
      this.forwards ||= other?.forwards === true;
      for (const [value, values] of other?.entries ?? []) this.set(scalar("string", value), values, isOnly);
      return !!other;
    });
  }

  /** From the items of a literal, or the arguments of a call. */
  setItems(step: Step, isSure: boolean): boolean {
    const { expr, parts } = step;
    const shapesAt = (part: Expr) => this.reader.shapesOf(parts.find((each) => each.expr === part));
    const items = expr.kind === "call" ? expr.args : expr.kind === "collection" ? expr.items : [];
    return items.every(({ key, value }) => {
      if (!key) return this.setAll(shapesAt(value), step, isSure);
      return this.set(key.kind === "text" ? scalar("string", key.value) : shapesAt(key), shapesAt(value), isSure);
    });
  }

  make(origin: Step): boolean {
    const { expr, parts } = origin;
    const copied = expr.kind === "join" ? parts : methodIn(expr) ? parts.slice(0, 1) : [];
    const tables = copied.map((part) => this.reader.shapesOf(part)).filter((shapes) => shapes || expr.kind === "join");
    return tables.every((shapes) => this.setAll(shapes, origin, true)) && this.setItems(origin, true);
  }

  change(step: Step, isSure: boolean): boolean {
    const { expr, parts } = step;
    const shapesAt = (index: number) => this.reader.shapesOf(parts[index]);
    // `del table[key]` is an assignment whose value has no place of its own.
    const isDeletion = expr.kind === "assign" && expr.value.start === expr.start && expr.value.kind === "constant";
    if (expr.kind === "join") return this.setAll(shapesAt(1), step, isSure);
    if (expr.kind === "assign" && !isDeletion) return this.set(shapesAt(2), shapesAt(0), isSure);
    const name = methodIn(expr)?.name ?? "";
    if (ADDS.test(name)) return this.set(shapesAt(1), shapesAt(2), isSure && name === "insert");
    if (ADDS_ALL.test(name)) return this.setItems(step, isSure);
    const removed = textIn(shapesAt(isDeletion ? 2 : 1));
    for (const key of this.entries.keys()) if ((removed ?? key) === key) this.entries.set(key, undefined);
    return isDeletion || REMOVES.test(name);
  }
}

/** The table that a step changes, as opposed to one that it only gives to code that was not read. */
function targetOf({ expr, parts }: Step, state: State): Step | undefined {
  if (expr.kind === "join") return parts[0];
  if (expr.kind === "assign")
    return expr.target.kind === "index" && !state.seen.effects.has(expr) ? parts[1] : undefined;
  return methodIn(expr) && state.seen.effects.get(expr) !== "unknown" ? parts[0] : undefined;
}

/** What a step may change of the lists and tables that a library made, whose changes the interpreter does not note. */
function changedBy({ expr, parts, isSkipped }: Step, { seen }: State): readonly Step[] {
  if (expr.kind === "assign") return expr.target.kind === "index" ? parts.slice(1, 2) : [];
  if (expr.kind === "join") return expr.isInPlace ? parts.slice(0, 1) : [];
  if (expr.kind !== "call") return [];
  const name = lastName(expr.callee);
  if (ADDS.test(name) || ADDS_ALL.test(name)) return parts.slice(0, 1);
  return isSkipped || seen.effects.get(expr) === "unknown" ? parts.slice(1) : [];
}

const holdersOf = (step: Step): unknown[] => originsOf(step).map((origin) => origin.cell ?? origin);

const changesIn = memoize(({ trace }: Run, state: State) => {
  const changes = trace.steps.flatMap((step) =>
    changedBy(step, state).flatMap((part) => (part.carries > NONE ? holdersOf(part).map((of) => ({ of, step })) : [])),
  );
  return groupBy(changes, ({ of }) => of);
});

/** Whether code may have added to this part of the input before it is read here. */
export function wasChanged(read: Step, { run, walker }: Reader): boolean {
  const changes = changesIn(run, walker.state);
  return holdersOf(read).some((of) => changes.get(of)?.some(({ step }) => step.order < read.order));
}

/** Nothing, when the table may have keys of unknown names. */
export function readTable(table: ShapeOf<"table">, use: Step, reader: Reader): Contents | undefined {
  const { walker, run } = reader;
  const { state } = walker;
  const origin = table.origin as Step | undefined;
  const builder = new Builder(reader);
  builder.forwards = !origin;
  if (origin && !builder.make(origin)) return undefined;
  const collections = origin ? only(state.valuesOf(origin.expr), "collection") : [state.metadata];
  // A table whose changes were not traced can be trusted only where it is made.
  if (collections.length === 0) return origin?.parent === use ? builder : undefined;
  const sites = collections.flatMap(({ changes }) => [...changes]);
  state.step(10 * sites.length);
  // A default argument is one table for all calls.
  if (sites.length > 0 && origin && !origin.parent) return undefined;
  if (sites.filter(([, routine]) => !walker.isAlwaysEntered(routine)).length > 0) return undefined;
  const loop = loopAround(origin ?? reader.arrival);
  const isFresh = !table.isKept;
  const changes = sites.flatMap(([site]) => run.stepsAt(site)).sort((a, b) => a.order - b.order);
  for (const change of changes) {
    const isLater = change.order >= use.order;
    // A later change counts where the same table can come round again, or where a thread may make it sooner.
    if (isFresh && isLater && loopAround(change) === loop && (change.visit === use.visit || change.afterEvent))
      continue;
    const target = targetOf(change, state);
    if (!target) return undefined;
    const targets = reader.shapesOf(target);
    if (isFresh && targets?.every((each) => each.kind === "table" && each.origin !== origin && !each.isKept)) continue;
    const isSure = isFresh && !isLater && targets?.length === 1 && alwaysPrecedes(change, use);
    if (!builder.change(change, isSure)) return undefined;
  }
  return builder;
}
