// Variables, functions and classes: where each is declared, and what a name means.
import type { SourceFile } from "../../source/file";
import { type Expr, type ExprOf, partsOf } from "../syntax";
import { type Frame, type State, setIn } from "./state";
import { Cell, type Class, cellIn, newCollection, type Routine, type Scope } from "./values";

/** Visits an expression and all inside it, but not the bodies of functions and classes. */
export function visitAll(expr: Expr, visit: (part: Expr) => void): void {
  visit(expr);
  for (const part of partsOf(expr)) visitAll(part, visit);
}

/** Makes a variable for each name that this code assigns. */
export function hoist(body: Expr, variables: Map<string, Cell>, outer: readonly string[] = []): void {
  visitAll(body, (part) => {
    if (part.kind === "assign" && part.target.kind === "name" && !outer.includes(part.target.name))
      cellIn(variables, part.target.name);
  });
}

export function newRoutine(
  state: State,
  definition: ExprOf<"function">,
  file: SourceFile,
  outer: Scope | undefined,
  owner?: Class,
): Routine {
  const variables = new Map<string, Cell>();
  const parameters = definition.parameters.map(({ name }) => cellIn(variables, name));
  let isGenerator = false;
  if (state.language === "python") {
    hoist(definition.body, variables, definition.outer);
    visitAll(definition.body, ({ kind }) => {
      isGenerator ||= kind === "yield";
    });
  }
  const self = (definition.receiver && parameters[0]) || new Cell();
  if (owner && state.language === "c") variables.set("this", self);
  if (owner && state.language === "rust") state.add(cellIn(variables, "Self"), [owner]);
  const yields = isGenerator ? newCollection(false) : undefined;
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

export function classAt(definition: ExprOf<"class">, state: State): Class {
  const key = state.language === "python" ? definition : definition.name;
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

/** The variable of this name, unless it is one of the globals of Rust or C. */
export function localOf(name: string, { state, scope }: Frame): Cell | undefined {
  let depth = 0;
  for (let each: Scope | undefined = scope; each && each.variables !== state.globals; each = each.outer) {
    const cell = each.variables.get(name);
    if (cell) return cell;
    if (++depth % 16 === 0) state.step();
  }
  return undefined;
}

/** The variable that a declaration makes. Inside a Rust or C function it hides any earlier one of its name. */
export function declare(at: Expr, name: string, frame: Frame): Cell {
  const { state, inClass, routine } = frame;
  if (inClass) return cellIn(inClass.members, name);
  if (state.language === "python") return localOf(name, frame) ?? cellIn(state.cells, at);
  if (state.topLevels.get(routine.file) === routine) return cellIn(state.globals, name);
  const cell = cellIn(state.cells, at);
  frame.scope = { variables: new Map([[name, cell]]), outer: frame.scope };
  return cell;
}
