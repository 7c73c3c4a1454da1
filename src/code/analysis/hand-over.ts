// What follows when a value goes to code that was not read.
import type { Expr } from "../syntax";
import { run } from "./calls";
import { openInputs, openOutputs } from "./dora";
import { lineageOf } from "./members";
import type { Frame, State } from "./state";
import { type Class, gather, only, type Routine, UNKNOWN, type Value, type Values } from "./values";

/** Runs a function that a library calls, with any arguments. */
export function callBack(routine: Routine, bound: number, state: State, at?: Expr): Values {
  const { owner, definition, parameters, self } = routine;
  if (owner) state.add(self, [definition.receiver === "class" ? owner : owner.instance]);
  for (const parameter of parameters.slice(bound)) if (parameter !== self) state.add(parameter, UNKNOWN);
  return run(routine, state, at);
}

export function methodsOf(klass: Class): Routine[] {
  const members = [...lineageOf(klass)].flatMap(({ members }) => [...members.values()]);
  return only(
    gather(members, ({ values }) => values),
    "function",
  ).map(({ routine }) => routine);
}

const isInert = ({ kind }: Value): boolean =>
  kind === "unknown" || kind === "text" || kind === "prose" || kind === "external";

/** An event is not judged here, since the test of its id may have come first. */
export function handOver(values: Values, at: Expr, frame: Frame): void {
  if (values === UNKNOWN || values.every(isInert)) return;
  const { state } = frame;
  const all = new Set<Value>(values);
  for (const value of all) {
    state.step();
    let inner: Values = [];
    if (value.kind === "node" || value.kind === "send") {
      state.seen.handsOverNode = true;
      openOutputs("the node goes to code that was not read", at, frame);
    } else if (value.kind === "events") openInputs("its events go to code that was not read", at, frame);
    else if (value.kind === "collection") inner = value.items.values;
    else if (value.kind === "function") inner = callBack(value.routine, value.bound, state, at);
    else if (value.kind === "instance" || value.kind === "class") {
      const klass = value.kind === "class" ? value : value.of;
      const isCalled = ({ definition: { name } }: Routine): boolean =>
        name === "__call__" || !name.startsWith("_") || (value.kind === "class" && name === "__init__");
      klass.isUsed = true;
      // A library in Rust or C++ can call only the methods of a trait or a base class.
      if (state.language === "python")
        inner = gather(methodsOf(klass).filter(isCalled), (method) => callBack(method, 0, state, at));
    }
    for (const each of inner) all.add(each);
  }
}
