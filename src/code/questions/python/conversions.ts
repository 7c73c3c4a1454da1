// The environment variables that go straight into `int()` or `float()`.
import type { State } from "../../analysis/state";
import type { Routine } from "../../analysis/values";
import type { Conversion } from "../../python/start/facts";
import { type Expr, visitAll } from "../../syntax";
import type { Step, Trace } from "../../walk/step";
import { walk } from "../../walk/walk";
import {
  argumentsOf,
  calleeOf,
  isOnly,
  libraryNameOf,
  literalOf,
  mayCatch,
  methodOf,
  onlyMakerOf,
  spanOf,
} from "./steps";

/** Each costs a walk. */
const MOST_CONDITIONAL_VARIABLES = 12;
const SETS_VARIABLES = /\benviron(\[(?!["'])[^\]\n]*\] *=[^=]|\.(update|clear)\(| *\|?=[^=])|\boverride *= *True/;

function variableReadBy(step: Step | undefined, state: State): string | undefined {
  const read = onlyMakerOf(step);
  const [owner, key] = read?.parts ?? [];
  if (!read || !owner) return undefined;
  const isLookUp = (read.expr.kind === "index" || methodOf(read) === "get") && isOnly(owner.expr, state, "environ");
  const name = isLookUp || calleeOf(read, state) === "os.getenv" ? literalOf(key) : undefined;
  return typeof name === "string" ? name : undefined;
}

function sureConversionsIn({ steps }: Trace, state: State): Conversion[] {
  return steps.flatMap((step) => {
    const type = step.isSure ? calleeOf(step, state) : undefined;
    if ((type !== "int" && type !== "float") || step.parts.length !== 2 || mayCatch(step, "ValueError")) return [];
    const variable = variableReadBy(argumentsOf(step)?.positional[0], state);
    return variable ? [{ at: spanOf(step), variable, type, isAfterInput: step.afterEvent !== undefined }] : [];
  });
}

/** The variables that some `int()` or `float()` may be given, and the routines that hold those calls. */
function suspectsIn(state: State): Map<string, Set<Routine>> {
  const suspects = new Map<string, Set<Routine>>();
  for (const routine of state.reached) {
    const note = (expr: Expr): void => {
      const name = state.seen.envReads.get(expr)?.text;
      if (name) suspects.set(name, (suspects.get(name) ?? new Set()).add(routine));
    };
    visitAll(routine.definition.body, (call) => {
      const given = call.kind === "call" ? call.args[0]?.value : undefined;
      if (!given || call.kind !== "call" || !/^(int|float)$/.test(libraryNameOf(call.callee, state) ?? "")) return;
      const writers = [...(state.cells.get(given)?.writers?.keys() ?? [])];
      for (const expr of [given, ...writers.map((each) => (each.kind === "assign" ? each.value : each))]) {
        note(expr.kind === "logic" ? (expr.parts[0] ?? expr) : expr);
      }
    });
  }
  return suspects;
}

/** The conversions that are sure once the variable has a value, and an input has come. */
function conversionsIfSet(variable: string, routines: ReadonlySet<Routine>, start: Trace, state: State): Conversion[] {
  const atStart = new Set(start.steps.map(({ visit }) => visit.routine));
  const entered = new Set<Routine>();
  const trace = walk(state, {
    event: { type: "INPUT" },
    follows: ({ isSure }, routine) =>
      isSure &&
      (atStart.has(routine) || routines.has(routine)) &&
      !entered.has(routine) &&
      Boolean(entered.add(routine)),
    decide(step) {
      const [left, right] = step.parts;
      const isPresenceTest =
        step.expr.kind === "test" && step.expr.op === "in" && right && isOnly(right.expr, state, "environ");
      return (isPresenceTest ? literalOf(left) : variableReadBy(step, state)) === variable ? true : undefined;
    },
  });
  return sureConversionsIn(trace, state).flatMap((each) =>
    each.variable === variable ? [{ ...each, skipsEmpty: true }] : [],
  );
}

export function conversionsIn(start: Trace, state: State): Conversion[] {
  if (state.seen.env.size === 0) return [];
  const texts = state.source.files.map(({ text }) => text).filter((text) => /environ|dotenv/.test(text));
  if (texts.some((text) => SETS_VARIABLES.test(text))) return [];
  const sure = sureConversionsIn(start, state);
  const conditional = [...suspectsIn(state)]
    .filter(([name]) => sure.every(({ variable }) => variable !== name))
    .slice(0, MOST_CONDITIONAL_VARIABLES)
    .flatMap(([name, routines]) => conversionsIfSet(name, routines, start, state));
  const changed = new Set(
    texts.flatMap((text) =>
      Array.from(
        text.matchAll(/\benviron(?:\[["'](\w+)["']\] *=[^=]|\.pop\(["'](\w+))/g),
        ([, set, popped]) => set ?? popped,
      ),
    ),
  );
  return [...sure, ...conditional].filter(({ variable }) => !changed.has(variable));
}
