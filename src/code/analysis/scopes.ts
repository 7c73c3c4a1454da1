// Variables, functions and classes: where each is declared, and what a name means.
import type { SourceFile } from "../../source/file";
import * as to from "../build";
import { assignmentsIn, type Expr, type ExprOf, exprsIn, make } from "../syntax";
import { setIn } from "./observations";
import type { Frame, State } from "./state";
import { Cell, type Class, cellIn, newCollection, type Routine, type Scope } from "./values";

/** Makes a variable for each name that this code assigns. */
export function hoist(body: Expr, variables: Map<string, Cell>, outer: readonly string[] = []): void {
  for (const { target } of assignmentsIn(body)) if (!outer.includes(target.name)) cellIn(variables, target.name);
}

function newRoutine(
  state: State,
  definition: ExprOf<"function">,
  file: SourceFile,
  outer: Scope | undefined,
  owner?: Class,
): Routine {
  const { hasBlockScope, special } = state.language;
  const variables = new Map<string, Cell>();
  const parameters = definition.parameters.map(({ name }) => cellIn(variables, name));
  for (const parameter of parameters) parameter.isParameter = true;
  if (!hasBlockScope) hoist(definition.body, variables, definition.outer);
  const self = (definition.receiver && parameters[0]) || new Cell();
  if (owner) {
    for (const name of special.self ?? []) variables.set(name, self);
    for (const name of special.ownClass ?? []) state.add(cellIn(variables, name), [owner]);
  }
  const yields =
    !hasBlockScope && exprsIn(definition.body).some(({ kind }) => kind === "yield") ? newCollection(false) : undefined;
  const scope = { variables, outer };
  return { file, definition, scope, parameters, owner, self, results: new Cell(), yields, callables: [], round: 0 };
}

export function routineAt(definition: ExprOf<"function">, { state, routine, scope, inClass }: Frame): Routine {
  const known = state.routines.get(definition);
  if (known) return known;
  // A method does not see the names of its class's body.
  const made = newRoutine(state, definition, routine.file, inClass ? scope.outer : scope, inClass);
  state.routines.set(definition, made);
  if (inClass) setIn(state.methods, definition.name).add(made);
  return made;
}

/** The top level of a file, as a routine. */
export function topLevelOf(file: SourceFile, state: State): Routine {
  const known = state.topLevels.get(file);
  if (known) return known;
  const { body, problem } = state.language.syntaxOf(file);
  if (problem) state.problem ??= `\`${file.name}\` ${problem}`;
  const whole = to.block({ start: 0, end: file.text.length }, body);
  const globals = state.language.hasBlockScope ? { variables: state.globals, outer: undefined } : undefined;
  if (globals) hoist(whole, state.globals);
  const routine = newRoutine(state, make("function", whole, { name: "", parameters: [], body: whole }), file, globals);
  state.topLevels.set(file, routine);
  return routine;
}

export function classAt(definition: ExprOf<"class">, state: State): Class {
  const key = state.language.hasBlockScope ? definition.name : definition;
  const known = state.classes.get(key);
  if (known) return known;
  const made: Class = {
    kind: "class",
    name: definition.name,
    members: new Map(),
    bases: new Cell(),
    isUsed: false,
    get instance() {
      return instance;
    },
  };
  const instance = { kind: "instance", of: made } as const;
  state.classes.set(key, made);
  return made;
}

/** The variable of this name, unless it is one of the shared globals. */
export function localOf(name: string, { state, scope }: Frame): Cell | undefined {
  let depth = 0;
  for (let each: Scope | undefined = scope; each && each.variables !== state.globals; each = each.outer) {
    const cell = each.variables.get(name);
    if (cell) return cell;
    if (++depth % 16 === 0) state.step();
  }
  return undefined;
}

/** The variable that a declaration makes. In a block it hides any earlier one of its name. */
export function declare(at: Expr, name: string, frame: Frame): Cell {
  const { state, inClass, routine } = frame;
  if (inClass) return cellIn(inClass.members, name);
  if (!state.language.hasBlockScope) return localOf(name, frame) ?? cellIn(state.cells, at);
  if (state.topLevels.get(routine.file) === routine) return cellIn(state.globals, name);
  const cell = cellIn(state.cells, at);
  frame.scope = { variables: new Map([[name, cell]]), outer: frame.scope };
  return cell;
}
