// Files as routines, and Python's imports.
import { dirname, join, sep } from "node:path";
import type { SourceFile } from "../../source/file";
import * as to from "../build";
import { syntaxOf } from "../parse";
import { type ExprOf, make } from "../syntax";
import { run } from "./calls";
import { memberOf } from "./members";
import { hoist, newRoutine } from "./scopes";
import { type Frame, type State, setIn } from "./state";
import { gather, NOTHING, type Routine, UNKNOWN, union, type Values } from "./values";

export function topLevelOf(file: SourceFile, state: State): Routine {
  const known = state.topLevels.get(file);
  if (known) return known;
  const { body, problem } = syntaxOf(file, state.language);
  // A C file that has nothing to do with dora loses only its own functions, which then count as a library's.
  if (problem && (state.language !== "c" || /dora/i.test(file.text))) state.problem ??= `\`${file.name}\` ${problem}`;
  const whole = to.block({ start: 0, end: file.text.length }, body);
  const globals = state.language === "python" ? undefined : { variables: state.globals, outer: undefined };
  if (globals) hoist(whole, state.globals);
  const routine = newRoutine(state, make("function", whole, { name: "", parameters: [], body: whole }), file, globals);
  state.topLevels.set(file, routine);
  return routine;
}

function load(stem: string, at: ExprOf<"import">, state: State): void {
  const file = state.source.modules.get(stem);
  if (file) run(topLevelOf(file, state), state, at);
}

/** What a Python file has under a name that it does not assign, through `import *`. */
export function starredName(file: SourceFile, name: string, state: State): Values {
  const files = new Set([file]);
  const found: Values[] = [];
  for (const each of files) {
    for (const module of state.stars.get(each) ?? []) {
      if (module.kind === "external" && module.path === "dora" && name === "Node")
        found.push(state.external("dora.Node"));
      if (module.kind === "external" && module.path === "os") found.push(state.external(`os.${name}`));
      const inner = module.kind === "module" ? state.source.modules.get(module.stem) : undefined;
      if (!inner) continue;
      files.add(inner);
      found.push(topLevelOf(inner, state).scope.variables.get(name)?.values ?? NOTHING);
    }
  }
  return gather(found, (values) => values);
}

export function moduleMember(stem: string, name: string, state: State): Values {
  const { modules } = state.source;
  const inner = modules.has(stem + sep + name) ? state.module(stem + sep + name) : NOTHING;
  const file = modules.get(stem);
  const variable = file && topLevelOf(file, state).scope.variables.get(name);
  if (variable) return union(variable.values, inner);
  const found = inner.length > 0 || !file ? inner : starredName(file, name, state);
  return state.orUnknown(found);
}

function imported(expr: ExprOf<"import">, frame: Frame): Values {
  const { state, routine } = frame;
  const { modules, roots } = state.source;
  const [first = "", ...rest] = expr.path;
  const base = join(dirname(routine.file.path), "../".repeat(Math.max(expr.level - 1, 0)), ".");
  let stems = expr.level > 0 ? [base] : (roots.get(first) ?? []);
  const path = expr.level > 0 ? [...expr.path] : rest;
  for (;;) {
    for (const stem of stems) load(stem, expr, state);
    const inner = stems.map((stem) => stem + sep + path[0]).filter((stem) => modules.has(stem));
    // The last name may be both a module and something that its package assigns.
    if (path.length === 1) for (const stem of inner) load(stem, expr, state);
    if (path.length <= 1 || inner.length === 0) break;
    stems = inner;
    path.shift();
  }
  const holders = stems.filter((stem) => modules.get(stem) || !path[0] || modules.has(stem + sep + path[0]));
  if (holders.length === 0) return expr.level > 0 ? UNKNOWN : state.external(expr.path.join("."));
  const start = gather(holders, (stem) => state.module(stem));
  return path.reduce((values, name) => memberOf(values, name, expr, frame), start);
}

export function evaluateImport(expr: ExprOf<"import">, frame: Frame): Values {
  const values = imported(expr, frame);
  if (expr.isStar) for (const value of values) setIn(frame.state.stars, frame.routine.file).add(value);
  return values;
}
