// Small questions about one step of a program.
import type { SourceFile, Span } from "../../source/file";
import type { State } from "../analysis/state";
import type { Routine, Value } from "../analysis/values";
import type { ApiUse } from "../python/start/facts";
import { type Expr, exprsIn, lastName, methodIn, type Place } from "../syntax";
import { originsOf, type Step } from "../walk/step";

/** One way to misuse dora's API. The values name the suspects, so that correct code seldom needs a walk. */
export interface ApiCheck {
  suspects(expr: Expr, state: State, file: SourceFile): boolean;
  confirm(step: Step, state: State): ApiUse[];
}

export function spanOf({ expr, visit }: Step): Span {
  return visit.routine.file.span(expr.start, expr.end);
}

export function firstLineOf(file: SourceFile, { start }: Place): Span {
  return file.span(start, file.lineEnd(file.lineOf(start)));
}

export function writtenAs({ expr, visit }: Step): string {
  return visit.routine.file.text.slice(expr.start, expr.end);
}

/** Whether every value that an expression may have is of these kinds. */
export function isOnly(expr: Expr, state: State, ...kinds: Value["kind"][]): boolean {
  const values = state.valuesOf(expr);
  return values.length > 0 && values.every(({ kind }) => kinds.includes(kind));
}

/** What `find` gives for the expressions of all the code that may run, each with its place. */
export function findInReached<Found>(
  { reached }: State,
  find: (expr: Expr, routine: Routine) => Found | false | undefined,
): { found: Found; expr: Expr; routine: Routine }[] {
  const all = [];
  for (const routine of reached) {
    for (const expr of exprsIn(routine.definition.body)) {
      const found = find(expr, routine);
      if (found) all.push({ found, expr, routine });
    }
  }
  return all;
}

/** Whether any code that may run has such an expression. */
export function someReached({ reached }: State, test: (expr: Expr) => boolean): boolean {
  return [...reached].some(({ definition }) => exprsIn(definition.body).some(test));
}

/** The full name of the one thing of a library that an expression stands for, such as `argparse.ArgumentParser`. */
export function libraryNameOf(expr: Expr, state: State): string | undefined {
  const [value, other] = state.seen.values.get(expr) ?? [];
  if (value) return value.kind === "external" && !other ? value.path : undefined;
  // The callee of a method call has no values of its own.
  const owner = expr.kind === "member" ? libraryNameOf(expr.of, state) : undefined;
  return owner && `${owner}.${lastName(expr)}`;
}

export function calleeOf({ expr }: Step, state: State): string | undefined {
  return expr.kind === "call" ? libraryNameOf(expr.callee, state) : undefined;
}

export const methodOf = ({ expr }: Step): string | undefined => methodIn(expr)?.name;

export interface Arguments {
  readonly positional: readonly Step[];
  readonly named: ReadonlyMap<string, Step>;
}

/** None where `*` or `**` hides some. */
export function argumentsOf({ expr, parts }: Step): Arguments | undefined {
  if (expr.kind !== "call" || expr.args.some(({ isSpread }) => isSpread)) return undefined;
  const positional: Step[] = [];
  const named = new Map<string, Step>();
  for (const [index, { key }] of expr.args.entries()) {
    const given = parts[index + 1];
    if (!given) return undefined;
    if (key?.kind === "text") named.set(key.value, given);
    else positional.push(given);
  }
  return { positional, named };
}

/** As `originsOf`, but a library's call makes a new value: for names, `text.encode()` may stand for `text`. */
export function makersOf(step: Step): Step[] {
  return originsOf(step, ({ isExact, expr, entered }) => isExact && (expr.kind !== "call" || entered.length > 0));
}

export function onlyMakerOf(step: Step | undefined): Step | undefined {
  const [maker, other] = step ? makersOf(step) : [];
  return other ? undefined : maker;
}

/** The value of a string, a number, a boolean or None that the code spells out. */
export function literalOf(step: Step | undefined): string | number | boolean | null | undefined {
  const maker = onlyMakerOf(step);
  if (maker?.expr.kind === "constant") return Number.isNaN(maker.expr.value) ? undefined : maker.expr.value;
  return maker?.expr.kind === "text" && !maker.expr.value.includes("\\") && !maker.expr.isBytes
    ? maker.expr.value
    : undefined;
}

/** The items of a list, a set or a tuple that the code spells out. */
export function itemsOf(given: Step, state: State): readonly Step[] | undefined {
  const made = onlyMakerOf(given);
  if (made?.expr.kind !== "collection" || made.expr.form !== "tuple") return undefined;
  const isKept = state
    .valuesOf(given.expr)
    .every((list) => list.kind === "collection" && [...list.changes.keys()].every((at) => at === given.parent?.expr));
  return isKept && !made.expr.items.some(({ isSpread }) => isSpread) ? made.parts : undefined;
}

/** Built-in exceptions that are no base class of another one that the rules ask about. */
const NARROW_EXCEPTION =
  /^(KeyboardInterrupt|SystemExit|StopIteration|(Key|Index|Value|Type|Attribute|Name|OS|IO|Runtime|Timeout|FileNotFound|Permission|Connection|Cancelled|EOF|Import|ModuleNotFound|Assertion)Error)$/;

/** A decorator assigns the function's name again, and may put any function there. */
export function isDecorated({ definition, owner, scope }: Routine): boolean {
  return ((owner?.members ?? scope.outer?.variables)?.get(definition.name)?.writers?.size ?? 1) > 1;
}

export function startsWithStatement({ start }: Expr, { text }: SourceFile): boolean {
  return /^(async +)?with\b/.test(text.slice(start, start + 12));
}

/** The step that this one is a part of, or the call of its function. */
export const outerOf = ({ parent, visit }: Step): Step | undefined => parent ?? visit.caller;

/** The step and all around it, through its callers. */
export function* outwardsFrom(step: Step): Iterable<Step> {
  for (let each: Step | undefined = step; each; each = outerOf(each)) yield each;
}

/** Whether a context manager, a decorator or a library stands around a step, and may catch anything. */
export function isWrapped(step: Step, state: State): boolean {
  const wraps = (each: Step): boolean => {
    if (each.expr.kind === "block")
      return (
        startsWithStatement(each.expr, each.visit.routine.file) && !/^with open\([^\n]*:\r?\n/.test(writtenAs(each))
      );
    return each !== step && each.entered.length > 0 && calleeOf(each, state) !== undefined;
  };
  const around = [...outwardsFrom(step)];
  return around.some(wraps) || isDecorated((around.at(-1) ?? step).visit.routine);
}

/** Whether a `try` around a step may catch one of these exceptions. A name that is not known may stand for any. */
export function mayCatch({ catches }: Pick<Step, "catches">, ...exceptions: string[]): boolean {
  return catches.some((name) => exceptions.includes(name) || !NARROW_EXCEPTION.test(name));
}

/**
 * Whether the code is ready for this step to raise one of these exceptions: it names one, or it tries this statement
 * alone. A broad `except` around more code only hides the fault.
 */
export function expectsFailure(step: Step, ...exceptions: string[]): boolean {
  if (step.catches.some((name) => exceptions.includes(name))) return true;
  for (let inner = step; inner.parent && inner.parent.expr.kind !== "loop"; inner = inner.parent) {
    const { expr } = inner.parent;
    if (expr.kind === "try" && expr.body === inner.expr) return mayCatch(step, ...exceptions);
    if (expr.kind === "block" && expr.body.filter((each) => each.start !== inner.expr.start).length > 0) break;
  }
  return false;
}
