// Small questions about one step of a Python program.
import type { Span } from "../../../source/file";
import type { State } from "../../analysis/state";
import type { Value } from "../../analysis/values";
import { type Expr, lastName } from "../../syntax";
import type { Step } from "../../walk/step";

export function spanOf({ expr, visit }: Step): Span {
  return visit.routine.file.span(expr.start, expr.end);
}

export function writtenAs({ expr, visit }: Step): string {
  return visit.routine.file.text.slice(expr.start, expr.end);
}

/** Whether every value that an expression may have is of these kinds. */
export function isOnly(expr: Expr, state: State, ...kinds: Value["kind"][]): boolean {
  const values = state.valuesOf(expr);
  return values.length > 0 && values.every(({ kind }) => kinds.includes(kind));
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

export function methodOf({ expr }: Step): string | undefined {
  return expr.kind === "call" && expr.callee.kind === "member" ? expr.callee.name : undefined;
}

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
  const passesOn = ({ isExact, expr, entered }: Step): boolean =>
    isExact && (expr.kind !== "call" || entered.length > 0);
  const all = new Set([step]);
  for (const each of all) if (passesOn(each)) for (const source of each.sources) all.add(source);
  return [...all].filter((each) => !passesOn(each));
}

export function onlyMakerOf(step: Step | undefined): Step | undefined {
  const [maker, other] = step ? makersOf(step) : [];
  return other ? undefined : maker;
}

export const isBytes = (step: Step): boolean =>
  /^r?b/i.test(writtenAs(step).slice(0, 2)) && /^\w\w?["']/.test(writtenAs(step));

/** The value of a string, a number, a boolean or None that the code spells out. */
export function literalOf(step: Step | undefined): string | number | boolean | null | undefined {
  const maker = onlyMakerOf(step);
  if (maker?.expr.kind === "constant") return Number.isNaN(maker.expr.value) ? undefined : maker.expr.value;
  return maker?.expr.kind === "text" && !maker.expr.value.includes("\\") && !isBytes(maker)
    ? maker.expr.value
    : undefined;
}

/** Built-in exceptions that are no base class of another one that the rules ask about. */
const NARROW_EXCEPTION =
  /^(KeyboardInterrupt|SystemExit|StopIteration|(Key|Index|Value|Type|Attribute|Name|OS|IO|Runtime|Timeout|FileNotFound|Permission|Connection|Cancelled|EOF|Import|ModuleNotFound|Assertion)Error)$/;

/** Whether a `try` around a step may catch one of these exceptions. A name that is not known may stand for any. */
export function mayCatch({ catches }: Step, ...exceptions: string[]): boolean {
  return catches.some((name) => exceptions.includes(name) || !NARROW_EXCEPTION.test(name));
}
