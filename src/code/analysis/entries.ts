// The functions that dora, the system or a library calls.
import { run } from "./calls";
import { callBack, methodsOf } from "./hand-over";
import { hasLibraryBase } from "./members";
import { topLevelOf } from "./modules";
import type { State } from "./state";
import { type Class, EVENT, ID, NODE, NOTHING, only, type Routine, SEND, UNKNOWN, type Values } from "./values";

export interface Entries {
  /** These run in this order when the program starts. */
  readonly first: Routine[];
  /** An operator's functions that get an event. */
  readonly handlers: Routine[];
  /** These may run at any time. */
  readonly others: Routine[];
}

/** A larger file that never names dora is a library that was copied into the project. */
const MAX_UNRELATED_SIZE = 60_000;

const routinesIn = (values: Values | undefined): Routine[] =>
  only(values ?? NOTHING, "function").map(({ routine }) => routine);

function pythonEntry(top: Routine, path: string): Routine[] {
  const [first = "", second] = path.split(".");
  const values = top.scope.variables.get(first)?.values ?? NOTHING;
  return second
    ? only(values, "class").flatMap(({ members }) => routinesIn(members.get(second)?.values))
    : routinesIn(values);
}

/** Each function of an operator, with what its parameters get. */
function operatorHandlers(state: State, top: Routine | undefined): [Routine, Values[]][] {
  const named = (name: string, args: Values[]): [Routine, Values[]][] =>
    routinesIn(state.globals.get(name)?.values).map((routine) => [routine, args]);
  if (state.language === "c")
    return [...named("dora_on_event", [EVENT, NODE, UNKNOWN]), ...named("on_input", [UNKNOWN, ID, UNKNOWN, NODE])];
  const classes: Class[] =
    state.language === "rust"
      ? [...state.classes.values()]
      : only(top?.scope.variables.get("Operator")?.values ?? NOTHING, "class");
  return classes.flatMap((klass) => {
    const method = methodsOf(klass).find(({ definition }) => definition.name === "on_event");
    if (method) klass.isUsed = true;
    return method ? [[method, [[klass.instance], EVENT, state.language === "rust" ? NODE : SEND]]] : [];
  });
}

function calledByLibraries(state: State): Routine[] {
  return [...new Set(state.classes.values())].flatMap((klass) => {
    if (!klass.isUsed) return [];
    const isOpen = state.language !== "rust" && hasLibraryBase(klass);
    const isCalled = (method: Routine): boolean => {
      const { role, name } = method.definition;
      return state.language === "c"
        ? isOpen || /^(~|operator)/.test(name)
        : role === "implicit" || (isOpen && !name.startsWith("_"));
    };
    return methodsOf(klass).filter(isCalled);
  });
}

/** Runs everything from which the program is entered. `late` collects the functions that only a library calls. */
export function runEntries(state: State, late: Set<Routine>): Entries {
  const { source, language } = state;
  const isNeeded = ({ text }: { text: string }): boolean => text.length < MAX_UNRELATED_SIZE || /dora/i.test(text);
  const files = language === "python" ? source.starts : source.files.filter(isNeeded).reverse();
  const tops = files.map((file) => topLevelOf(file, state));
  for (const top of tops) run(top, state);
  const [top] = tops;
  const mains =
    language !== "python"
      ? routinesIn(state.globals.get(source.entry ?? "main")?.values)
      : top && source.entry
        ? pythonEntry(top, source.entry)
        : [];
  for (const main of mains) callBack(main, 0, state);
  const handlers = source.isOperator ? operatorHandlers(state, top) : [];
  for (const [handler, args] of handlers) {
    state.seen.hasNode = true;
    const [self] = only(args[0] ?? NOTHING, "instance");
    const init = self && methodsOf(self.of).find(({ definition }) => definition.name === "__init__");
    if (init) {
      state.add(init.self, [self]);
      mains.push(init);
      run(init, state);
    }
    for (const [index, cell] of handler.parameters.entries()) state.add(cell, args[index] ?? UNKNOWN);
    run(handler, state);
  }
  if (state.isClosing) {
    const isLibrary = language !== "python" && mains.length === 0;
    const exported = isLibrary
      ? [...state.routines.values()].filter(
          ({ file, owner, definition }) => source.starts.includes(file) && !owner && definition.name,
        )
      : [];
    for (const routine of [...calledByLibraries(state), ...exported])
      if (!state.reached.has(routine)) late.add(routine);
  }
  for (const routine of late) callBack(routine, 0, state);
  return { first: [...tops, ...mains], handlers: handlers.map(([handler]) => handler), others: [...late] };
}
