// The variables that the code demands on the way that it always takes at start.
import { isPattern, type Name } from "../names";
import { type Expr, lastName, partsOf } from "../syntax";
import type { Entries } from "./entries";
import { isForOtherProgram, isMainTest } from "./evaluate";
import { visitAll } from "./scopes";
import type { State } from "./state";
import type { Routine } from "./values";

const FAILS = /^(\?|unwrap|expect)$/;
const KEEPS_ERROR = /^(context|with_context|wrap_err|wrap_err_with|map_err|ok_or|ok_or_else)$/;
const MAX_CALL_DEPTH = 20;

/** Leaves the function or the program, and reports no failure. */
function endsWell(expr: Expr): boolean {
  if (expr.kind === "exit")
    return expr.how === "return" && !(expr.value?.kind === "call" && lastName(expr.value.callee) === "Err");
  if (expr.kind !== "call" || !/^(exit|execv\w*)$/.test(lastName(expr.callee))) return false;
  return expr.args.every(({ value }) => value.kind !== "text" && !(value.kind === "constant" && value.value));
}

function mayReturn(expr: Expr): boolean {
  let found = false;
  visitAll(expr, (part) => {
    found ||= endsWell(part);
  });
  return found;
}

export function requiredEnv(state: State, { first }: Entries): Name[] {
  const { seen, language } = state;
  const required = new Map<string, Name>();
  const walked = new Set<Routine>();

  /** `isFatal`: an error that this gives ends the program. `mayFail`: so does one that its routine returns. */
  const walk = (expr: Expr, routine: Routine, isFatal: boolean, mayFail: boolean, depth: number): boolean => {
    const inner = (part: Expr, fatal = false): boolean => walk(part, routine, fatal, mayFail, depth);
    switch (expr.kind) {
      case "branch": {
        const [{ test, body } = { test: undefined, body: expr }] = expr.arms;
        if (isMainTest(test)) return isForOtherProgram(test, { state, routine }) || inner(body);
        return (!test || inner(test)) && !mayReturn(expr);
      }
      case "loop":
        return inner(expr.head) && !mayReturn(expr);
      case "try":
        return expr.handlers.length === 0 ? inner(expr.body) : !mayReturn(expr);
      case "logic":
        return expr.parts.slice(0, 1).every((part) => inner(part));
      case "collection":
        return expr.items.some(({ value }) => value.kind === "block") || partsOf(expr).every((part) => inner(part));
      case "exit":
        if (expr.value) inner(expr.value, mayFail);
        return false;
      case "block":
        return expr.body.every((part, index) => inner(part, isFatal && index === expr.body.length - 1));
      default:
    }
    if (expr.kind === "call" && expr.callee.kind === "member" && language === "rust") {
      const { name, of } = expr.callee;
      if (FAILS.test(name) || KEEPS_ERROR.test(name))
        return inner(of, name === "?" ? mayFail : FAILS.test(name) || isFatal);
    }
    if (!partsOf(expr).every((part) => inner(part))) return false;
    const read = seen.envReads.get(expr);
    if (read && (isFatal || language === "python")) required.set(read.text, required.get(read.text) ?? read);
    const callees = [...(seen.callees.get(expr) ?? [])];
    // Nobody can say when a library or an iterator calls a closure.
    const isDirect = callees.length === 1 && !seen.effects.has(expr) && callees[0]?.definition.name !== "";
    const isCertain = expr.kind === "import" || isDirect;
    if (isCertain && depth < MAX_CALL_DEPTH) for (const callee of callees) enter(callee, isFatal, depth + 1);
    return true;
  };
  const enter = (routine: Routine, mayFail: boolean, depth: number): void => {
    if (walked.has(routine) || routine.yields) return;
    walked.add(routine);
    walk(routine.definition.body, routine, false, mayFail, depth);
  };

  for (const routine of first) enter(routine, true, 0);
  if (seen.loadsEnv) return [];
  return [...required.values()].filter(({ text }) => !isPattern(text) && !seen.optionalEnv.has(text));
}
