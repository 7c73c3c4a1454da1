// The environment variables that go straight into `int()` or `float()`.
import { memoize } from "../../../source/memo";
import { setIn } from "../../analysis/observations";
import type { State } from "../../analysis/state";
import { has, only, type Routine } from "../../analysis/values";
import type { Conversion, GivenVariable } from "../../python/start/facts";
import type { NumberType } from "../../python/start/numbers";
import { type Expr, type ExprOf, partsOf } from "../../syntax";
import { reachOf } from "../../walk/reach";
import type { Step, Trace } from "../../walk/step";
import { walk } from "../../walk/walk";
import { followsSureCalls } from "../start";
import {
  argumentsOf,
  calleeOf,
  findInReached,
  isOnly,
  isWrapped,
  libraryNameOf,
  literalOf,
  mayCatch,
  methodOf,
  onlyMakerOf,
  outwardsFrom,
  someReached,
  spanOf,
} from "../steps";

/** Each costs a walk. */
const MOST_INPUTS = 20;
const LOADS_OVER = /\boverride *= *True/;

function numberTypeOf(expr: Expr, state: State): NumberType | undefined {
  const name = expr.kind === "call" && expr.args.length === 1 ? libraryNameOf(expr.callee, state) : undefined;
  return name === "int" || name === "float" ? name : undefined;
}

/** The conversions ignore the spaces that `strip()` takes away. */
const isStripped = (expr: Expr): expr is ExprOf<"call"> & { callee: ExprOf<"member"> } =>
  expr.kind === "call" && expr.args.length === 0 && expr.callee.kind === "member" && expr.callee.name === "strip";

function variableReadBy(step: Step | undefined, state: State): string | undefined {
  const read = onlyMakerOf(step);
  const [owner, key] = read?.parts ?? [];
  if (!read || !owner) return undefined;
  if (isStripped(read.expr)) return variableReadBy(owner, state);
  const isLookUp = (read.expr.kind === "index" || methodOf(read) === "get") && isOnly(owner.expr, state, "environ");
  const name = isLookUp || calleeOf(read, state) === "os.getenv" ? literalOf(key) : undefined;
  return typeof name === "string" ? name : undefined;
}

function sureConversionsIn({ steps }: Trace, state: State) {
  return steps.flatMap((step) => {
    const type = step.isSure && numberTypeOf(step.expr, state);
    const variable = type && !mayCatch(step, "ValueError") && variableReadBy(argumentsOf(step)?.positional[0], state);
    return type && variable ? [{ step, type, variable }] : [];
  });
}

/** The variables that some `int()` or `float()` may be given, and the routines that hold those calls. */
const suspectsIn = memoize((state: State) => {
  const suspects = new Map<string, Set<Routine>>();
  for (const { expr: call, routine } of findInReached(state, (expr) => numberTypeOf(expr, state))) {
    const origins = new Set(partsOf(call).slice(-1));
    for (const expr of origins) {
      if (isStripped(expr)) origins.add(expr.callee.of);
      if (expr.kind === "logic") for (const part of expr.parts) origins.add(part);
      for (const writer of state.cells.get(expr)?.writers?.keys() ?? [])
        if (writer.kind === "assign") origins.add(writer.value);
      const key = expr.kind === "index" ? expr.key : expr.kind === "call" ? expr.args[0]?.value : undefined;
      for (const { text } of key ? only(state.valuesOf(key), "text") : [])
        if (state.seen.env.has(text)) setIn(suspects, text).add(routine);
    }
  }
  return suspects;
});

/** Whether the code may give a variable another value, or remove it. */
function mayChange(expr: Expr, name: string, state: State): boolean {
  const isEnviron = (each: Expr): boolean => has(state.valuesOf(each), "environ");
  const mayBeName = (key: Expr | undefined): boolean => key?.kind !== "text" || key.value === name;
  if (expr.kind === "join") return expr.parts.some(isEnviron);
  if (expr.kind === "assign")
    return expr.target.kind === "index" && isEnviron(expr.target.of) && mayBeName(expr.target.key);
  if (expr.kind !== "call" || expr.callee.kind !== "member" || !isEnviron(expr.callee.of)) return false;
  const method = expr.callee.name;
  return method === "pop" ? mayBeName(expr.args[0]?.value) : !/^(get|setdefault|copy|items|keys|values)$/.test(method);
}

/** The variables that are worth the longer look of `conversionsOf`. */
export function convertedVariables(start: Trace, state: State): string[] {
  if (state.seen.env.size === 0) return [];
  const sure = sureConversionsIn(start, state).map(({ variable }) => variable);
  return [...new Set([...sure, ...suspectsIn(state).keys()])];
}

/** The walk takes the code after a wait for sure, even where the wait is not. A `while` loop is taken to run. */
function isSureWait(wait: Step): boolean {
  const sure = [...outwardsFrom(wait)].find(({ isSure }) => isSure);
  return (
    sure === wait ||
    (sure?.expr.kind === "loop" && sure.expr.head.kind !== "assign" && sure.conditions === wait.conditions)
  );
}

/** The conversions that surely run when this variable is set: at start, or else for one of the inputs. */
export function conversionsOf({ name, isEmpty, inputs }: GivenVariable, state: State): Conversion[] {
  const loadsOver = state.source.files.some(({ text }) => text.includes("dotenv") && LOADS_OVER.test(text));
  if (loadsOver || someReached(state, (expr) => mayChange(expr, name, state))) return [];
  const leadsThere = reachOf(state).withCallers(suspectsIn(state).get(name) ?? []);
  const decide = (step: Step): boolean | undefined => {
    const [left, right] = step.parts;
    if (step.expr.kind === "test" && step.expr.op === "in" && right && isOnly(right.expr, state, "environ"))
      return literalOf(left) === name || undefined;
    return (!isEmpty && variableReadBy(step, state) === name) || undefined;
  };
  for (const input of [undefined, ...inputs.slice(0, MOST_INPUTS)]) {
    const follows = followsSureCalls();
    const trace = walk(state, {
      ...(input !== undefined && { event: { type: "INPUT", id: input } }),
      follows: (call, routine) => (!call.afterEvent || leadsThere.has(routine)) && follows(call, routine),
      decide,
    });
    if (input !== undefined && trace.steps.some((step) => step.isArrival && !isSureWait(step))) break;
    const found = sureConversionsIn(trace, state).filter(
      ({ step, variable }) => variable === name && !isWrapped(step, state),
    );
    if (found.length > 0) return found.map(({ step, type }) => ({ at: spanOf(step), type, input }));
  }
  return [];
}
