// Running the project's own functions.
import type { Expr } from "../syntax";
import { classOf, findMember, lineageOf } from "./classes";
import { setIn } from "./observations";
import { put, tupleOf } from "./slots";
import type { Argument, Call, Frame, State } from "./state";
import {
  type Callable,
  type Cell,
  callableOf,
  FROM_ID,
  gather,
  type Instance,
  NOTHING,
  only,
  type Routine,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values";

/** Deeper calls wait for their turn in the round, so that the stack stays small. */
const MAX_CALL_DEPTH = 12;

/** What a routine gives. Its body runs once in each round. */
export function run(routine: Routine, state: State, at?: Expr): Values {
  if (at) setIn(state.seen.callees, at).add(routine);
  if (!state.reached.has(routine)) {
    state.reached.add(routine);
    state.hasChanged = state.hasNewPaths = true;
    // Its variables are still empty, which a closing round would misread.
    state.isClosing = false;
  }
  if (routine.round !== state.round && state.callDepth < MAX_CALL_DEPTH) {
    routine.round = state.round;
    state.callDepth++;
    const { definition, parameters, scope } = routine;
    for (const [index, { fallback }] of definition.parameters.entries()) {
      const values = fallback && state.evaluate(fallback, { state, routine, scope: scope.outer ?? scope });
      if (values) state.add(parameters[index] as Cell, values);
    }
    state.evaluate(definition.body, { state, routine, scope });
    state.callDepth--;
  }
  return routine.yields ? [routine.yields] : routine.results.values;
}

/** Runs a function that dora or a library calls. A parameter that `given` has no values for may be anything. */
export function callBack(routine: Routine, state: State, at?: Expr, given: readonly Values[] = []): Values {
  const { owner, definition, parameters, self } = routine;
  if (owner && !given[0]) state.add(self, [definition.receiver === "class" ? owner : owner.instance]);
  for (const [index, cell] of parameters.entries()) {
    const isRest = definition.parameters[index]?.gathers === "positions" && given[index]?.length;
    if (isRest) state.add(cell, tupleOf(given.slice(index), definition, state));
    else state.add(cell, given[index] ?? (cell === self && owner ? NOTHING : UNKNOWN));
  }
  return run(routine, state, at);
}

export function passArguments({ routine, bound }: Callable, { args, frame }: Call): void {
  const { state } = frame;
  const { parameters } = routine.definition;
  const pass = (index: number, { values, expr, keyword }: Argument, position?: number): void => {
    const [parameter, cell] = [parameters[index], routine.parameters[index]];
    if (!parameter || !cell) return;
    if (expr && state.isClosing) setIn(state.seen.parametersOf, expr).add(cell);
    if (!parameter.gathers) {
      state.add(cell, values);
      return;
    }
    const rest = state.collection(routine.definition, parameter.gathers === "keywords" ? "table" : "list");
    put(rest, keyword && expr ? state.text(expr, frame.routine.file, keyword) : position, values, state);
    state.add(cell, [rest]);
  };
  const gathering = parameters.findIndex(({ gathers }) => gathers === "positions");
  let position = bound;
  for (const argument of args) {
    const { keyword, isSpread, values } = argument;
    if (keyword !== undefined) {
      const index = parameters.findIndex(({ name, gathers }) => name === keyword || gathers === "keywords");
      pass(index, argument);
    } else if (!isSpread) {
      if (gathering >= 0 && position >= gathering) pass(gathering, argument, position - gathering);
      else pass(position, argument);
      position++;
    } else
      for (let index = position; index < parameters.length; index++) {
        const { name = "", gathers } = parameters[index] ?? {};
        const part = (value: Value): Values => {
          if (value.kind !== "collection") return value.kind === "event" ? FROM_ID : UNKNOWN;
          const slot = value.slots.get(value.isTable ? name : index - position);
          return gathers ? value.items.values : union(slot?.values ?? NOTHING, value.loose.values);
        };
        pass(index, { ...argument, values: gather(values, part) });
      }
  }
}

export function callRoutine(callee: Callable, call: Call): Values {
  passArguments(callee, call);
  // A C++ default may stand in a prototype, which is not read.
  for (const [index, cell] of call.frame.state.language.hasBlockScope ? callee.routine.parameters.entries() : [])
    if (index >= callee.bound + call.args.length && !callee.routine.definition.parameters[index]?.fallback)
      call.frame.state.add(cell, UNKNOWN);
  return run(callee.routine, call.frame.state, call.at);
}

/** Binds the methods among `found` to an object or a class, and reads the properties. */
export function bind(found: Values, receivers: Values, at: Expr, state: State): Values {
  return gather(found, (value) => {
    if (value.kind !== "function" || value.bound > 0 || !value.routine.owner) return [value];
    const { routine } = value;
    const { receiver, role } = routine.definition;
    if (receiver !== "class" && receivers.every(({ kind }) => kind === "class")) return [value];
    state.add(routine.self, receiver === "class" ? receivers.map((each) => classOf(each) ?? each) : receivers);
    return role === "property" ? run(routine, state, at) : [callableOf(routine, receiver ? 1 : 0)];
  });
}

/** Calls the methods that the language calls by itself. `undefined` when the object has none of them. */
export function callSpecial(object: Instance, names: readonly string[] | undefined, call: Call): Values | undefined {
  const found = gather(names ?? [], (name) => findMember(lineageOf(object.of), name) ?? NOTHING);
  const methods = only(bind(found, [object], call.at, call.frame.state), "function");
  return methods.length > 0 ? gather(methods, (method) => callRoutine(method, call)) : undefined;
}

/** A call that the code does not spell out. */
export const callWith = (at: Expr, frame: Frame, ...args: Values[]): Call => ({
  at,
  frame,
  args: args.map((values) => ({ values })),
});
