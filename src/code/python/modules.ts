// Python's imports, and the names of a module.
import { dirname, join, sep } from "node:path";
import type { SourceFile } from "../../source/file";
import { memberOf } from "../analysis/members";
import { setIn } from "../analysis/observations";
import { run } from "../analysis/routines";
import { topLevelOf } from "../analysis/scopes";
import type { Frame, State } from "../analysis/state";
import { exposeVariables } from "../analysis/unread";
import { gather, type Module, NOTHING, UNKNOWN, union, type Values } from "../analysis/values";
import type { ExprOf } from "../syntax";

/** The libraries whose names we know, so that `import *` from them hides nothing else. */
const KNOWN_STARS: ReadonlyMap<string, RegExp> = new Map([
  ["dora", /^Node$/],
  ["os", /^(environ|getenv|putenv)$/],
]);

/** What a file has under a name through `import *`. */
export function starredName(file: SourceFile, name: string, frame: Frame): Values {
  const { state } = frame;
  const files = new Set([file]);
  let found = NOTHING;
  for (const each of files) {
    for (const module of state.stars.get(each) ?? []) {
      if (module.kind === "external" && KNOWN_STARS.get(module.path)?.test(name))
        found = union(found, memberOf([module], name, frame.routine.definition, frame));
      if (module.kind !== "module" || !module.file) continue;
      files.add(module.file);
      found = union(found, topLevelOf(module.file, state).scope.variables.get(name)?.values ?? NOTHING);
    }
  }
  return found;
}

export function moduleMember({ stem, file }: Module, name: string, frame: Frame): Values {
  const { state } = frame;
  const inner = state.source.modules.has(stem + sep + name) ? state.module(stem + sep + name) : NOTHING;
  const variable = file && topLevelOf(file, state).scope.variables.get(name);
  if (variable) return union(variable.values, inner);
  return state.orUnknown(inner.length > 0 || !file ? inner : starredName(file, name, frame));
}

function load(stem: string, at: ExprOf<"import">, state: State): void {
  const file = state.source.modules.get(stem);
  if (file) run(topLevelOf(file, state), state, at);
}

function imported(expr: ExprOf<"import">, frame: Frame): Values {
  const { state, routine } = frame;
  const { modules, roots } = state.source;
  const [first = "", ...rest] = expr.path;
  let stems =
    expr.level > 0 ? [join(dirname(routine.file.path), "../".repeat(expr.level - 1), ".")] : (roots.get(first) ?? []);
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
  const read = (start: Values, names: readonly string[]): Values =>
    names.reduce((values, name) => memberOf(values, name, expr, frame), start);
  if (holders.length > 0)
    return read(
      gather(holders, (stem) => state.module(stem)),
      path,
    );
  return expr.level > 0 ? UNKNOWN : read(state.external(first), expr.path.slice(1));
}

/** `import *` may replace each variable that the file assigned before it. */
function importAll(modules: Values, at: ExprOf<"import">, frame: Frame): void {
  const { state, routine } = frame;
  const stars = setIn(state.stars, routine.file);
  for (const module of modules) stars.add(module);
  const isUnread = modules.some((each) =>
    each.kind === "external" ? !KNOWN_STARS.has(each.path) : each.kind !== "module",
  );
  for (const [name, cell] of routine.scope.variables) {
    const [first] = cell.writers?.keys() ?? [];
    if (!first || first.start > at.start) continue;
    const values = starredName(routine.file, name, frame);
    if (values.length > 0) state.write(cell, values, at, routine);
    if (isUnread) exposeVariables([cell], at, frame);
  }
}

export function evaluateImport(expr: ExprOf<"import">, frame: Frame): Values {
  const values = imported(expr, frame);
  if (expr.isStar) importAll(values, expr, frame);
  return values;
}
