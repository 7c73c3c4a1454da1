// Calls of the project's own functions and classes.
import { dottedName, type Expr, type ExprOf, lastName } from "../syntax";
import { put, putAll } from "./collections";
import { isPythonNode, newNode, receive, SENDS, send } from "./dora";
import { evaluate } from "./evaluate";
import { callFunction, callUnknown } from "./library";
import { ANY_FIELD, basesOf, bind, findMember, hasLibraryBase, lineageOf, memberOf } from "./members";
import { callLibraryMethod } from "./methods";
import { type Frame, type State, setIn } from "./state";
import {
  type Callable,
  type Cell,
  type Class,
  cellIn,
  dependsOnId,
  EVENTS,
  gather,
  has,
  type Instance,
  NODE,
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

export interface Argument {
  readonly values: Values;
  readonly expr?: Expr;
  readonly keyword?: string | undefined;
  readonly isSpread?: boolean | undefined;
}

export interface Call {
  readonly at: Expr;
  readonly args: readonly Argument[];
  readonly frame: Frame;
}

/** What a routine gives. Its body runs once in each round. */
export function run(routine: Routine, state: State, at?: Expr): Values {
  if (at) setIn(state.seen.callees, at).add(routine);
  if (!state.reached.has(routine)) {
    state.reached.add(routine);
    state.hasChanged = true;
    // Its variables are still empty, which a closing round would misread.
    state.isClosing = false;
  }
  if (routine.round !== state.round && state.callDepth < MAX_CALL_DEPTH) {
    routine.round = state.round;
    state.callDepth++;
    const frame: Frame = { state, routine, scope: routine.scope };
    for (const [index, { fallback }] of routine.definition.parameters.entries())
      if (fallback)
        state.add(
          routine.parameters[index] as Cell,
          evaluate(fallback, { ...frame, scope: routine.scope.outer ?? routine.scope }),
        );
    evaluate(routine.definition.body, frame);
    state.callDepth--;
  }
  return routine.yields ? [routine.yields] : routine.results.values;
}

export function passArguments({ routine, bound }: Callable, { args, frame }: Call): void {
  const { state } = frame;
  const { parameters } = routine.definition;
  const pass = (index: number, { values, expr, keyword }: Argument, position?: number): void => {
    const [parameter, cell] = [parameters[index], routine.parameters[index]];
    if (!parameter || !cell) return;
    if (expr) setIn(state.seen.parametersOf, expr).add(cell);
    if (!parameter.gathers) {
      state.add(cell, values);
      return;
    }
    const rest = state.collection(routine.definition, parameter.gathers === "keywords" ? "table" : "list");
    put(rest, keyword && expr ? state.text(expr, frame.routine.file, keyword) : position, values, state);
    state.add(cell, [rest]);
  };
  const gathering = parameters.findIndex(({ gathers }) => gathers === "positions");
  const passAt = (position: number, argument: Argument): void =>
    gathering >= 0 && position >= gathering
      ? pass(gathering, argument, position - gathering)
      : pass(position, argument);
  let position = bound;
  for (const argument of args) {
    const { keyword, isSpread, values } = argument;
    if (keyword !== undefined) {
      const index = parameters.findIndex(({ name, gathers }) => name === keyword || gathers === "keywords");
      pass(index, argument);
    } else if (!isSpread) passAt(position++, argument);
    else
      for (let index = position; index < parameters.length; index++) {
        const { name = "", gathers } = parameters[index] ?? {};
        const part = (value: Value): Values => {
          if (value.kind !== "collection") return UNKNOWN;
          const slot = value.slots.get(value.isTable ? name : index - position);
          return gathers ? value.items.values : union(slot?.values ?? NOTHING, value.loose.values);
        };
        pass(index, { ...argument, values: gather(values, part) });
      }
  }
}

function setFields(klass: Class, { args, frame, at }: Call): void {
  const { state } = frame;
  const classes = [...lineageOf(klass)].reverse();
  const fields = classes.flatMap(({ members }) => [...members].filter(([, cell]) => !has(cell.values, "function")));
  for (const [index, { keyword, isSpread, values }] of args.entries()) {
    const cell = keyword === undefined ? fields[index]?.[1] : cellIn(klass.members, keyword);
    if (!isSpread && cell) state.add(cell, values);
    else if (isSpread && state.language === "python") {
      const spread = state.collection(at, "table");
      putAll(spread, values, at, frame);
      for (const [, field] of fields) state.add(field, spread.items.values);
    }
  }
}

function construct(klass: Class, call: Call): Values {
  const { at, args, frame } = call;
  const { state } = frame;
  klass.isUsed = true;
  const bases = basesOf(klass);
  const lineage = lineageOf(klass);
  if (bases.some((base) => base.kind === "external" && base.path.endsWith("Enum"))) return args[0]?.values ?? UNKNOWN;
  if (state.language === "rust" && args[0] && args[0].keyword === undefined) return callFunction("Some", call);
  const constructors = findMember(lineage, state.language === "python" ? "__init__" : klass.name);
  if (constructors) callValues(bind(constructors, [klass.instance], at, state), call);
  else setFields(klass, call);
  if (!constructors && state.language === "python" && hasLibraryBase(klass))
    state.add(cellIn(klass.members, ANY_FIELD), callUnknown(call));
  return bases.some(isPythonNode) ? union([klass.instance], newNode(state)) : [klass.instance];
}

function callValue(callee: Value, call: Call): Values {
  const { at, args, frame } = call;
  const { state } = frame;
  switch (callee.kind) {
    case "function":
      passArguments(callee, call);
      return run(callee.routine, state, at);
    case "class":
      return construct(callee, call);
    case "instance": {
      // In Rust this is a case of an enum.
      if (state.language === "rust") return construct(callee.of, call);
      const methods = findMember(lineageOf(callee.of), state.language === "c" ? "operator()" : "__call__");
      return methods ? callValues(bind(only(methods, "function"), [callee], at, state), call) : callUnknown(call);
    }
    case "external":
      return callFunction(callee.path, call);
    case "send":
      return send(call, state.language !== "c");
    case "events":
      return receive(at, args.length > 0 ? "polls" : "waits", state);
    case "namespace":
      return NOTHING;
    default:
      return callUnknown(call, dependsOnId([callee]));
  }
}

export function callValues(callees: Values, call: Call): Values {
  return gather(callees, (callee) => callValue(callee, call));
}

/** Calls a method that the language calls by itself, if the object has it. */
export function callMethod(object: Instance, name: string, at: Expr, frame: Frame, args: Values[] = []): Values {
  const methods = only(findMember(lineageOf(object.of), name) ?? NOTHING, "function");
  return callValues(bind(methods, [object], at, frame.state), { at, frame, args: args.map((values) => ({ values })) });
}

function callOn(receiver: Value, name: string, call: Call): Values {
  const { at, frame } = call;
  const { kind } = receiver;
  const klass = kind === "instance" ? receiver.of : kind === "class" ? receiver : undefined;
  const defines = (member: string): boolean => !!klass && !!findMember(lineageOf(klass), member);
  const isStatic = kind === "class" && frame.state.language === "rust" && /^([A-Z]|default$)/.test(name);
  const isField = kind === "collection" && frame.state.language !== "python" && receiver.slots.has(name);
  if (
    defines(name) ||
    defines("__getattr__") ||
    isStatic ||
    isField ||
    kind === "module" ||
    kind === "namespace" ||
    kind === "external"
  )
    return callValues(frame.state.orUnknown(memberOf([receiver], name, at, frame)), call);
  // The node that comes with this object answers for it.
  if (klass && basesOf(klass).some(isPythonNode)) return NOTHING;
  return callLibraryMethod(receiver, name, call);
}

function callOnSuper(name: string, owner: Class, call: Call): Values {
  const { at, frame } = call;
  const found = findMember([...lineageOf(owner)].slice(1), name);
  if (found) return callValues(bind(found, frame.routine.self.values, at, frame.state), call);
  const receivers = basesOf(owner).some(isPythonNode) ? union(NODE, EVENTS) : UNKNOWN;
  return gather(receivers, (receiver) =>
    name === "__init__" ? callUnknown(call) : callLibraryMethod(receiver, name, call),
  );
}

export function evaluateCall(expr: ExprOf<"call">, frame: Frame): Values {
  const { state, routine } = frame;
  const { callee } = expr;
  const targets = evaluate(callee.kind === "member" ? callee.of : callee, frame);
  const args = expr.args.map(({ value, key, isSpread }) => ({
    values: evaluate(value, frame),
    expr: value,
    keyword: key?.kind === "text" ? key.value : undefined,
    isSpread,
  }));
  const call: Call = { at: expr, args, frame };
  const name = lastName(callee);
  if (state.isLogCall(expr)) {
    state.seen.effects.set(expr, "logs");
    if (targets.every(({ kind }) => !/^(function|instance|class|module|namespace)$/.test(kind))) return UNKNOWN;
  }
  if (callee.kind !== "member") {
    // C++ lets the project's function have the name of dora's.
    if (state.language === "c" && SENDS.test(name) && has(targets, "function")) send(call, false, false);
    return callValues(state.orUnknown(targets), call);
  }
  if (callee.of.kind === "call" && lastName(callee.of.callee) === "super" && routine.owner)
    return callOnSuper(name, routine.owner, call);
  // The project may have an `impl` for `DoraNode`, or a variable called `env`.
  if (state.language === "rust" && /^((std\.)?env\.var|DoraNode\.init)/.test(dottedName(callee)))
    return callFunction(dottedName(callee), call);
  return gather(state.orUnknown(targets), (receiver) => callOn(receiver, name, call));
}
