// How a Rust program is entered, and how its names and types work.
import { setFields } from "../analysis/calls";
import { methodsOf } from "../analysis/classes";
import type { Language, State } from "../analysis/state";
import { EVENT, NAMESPACE, NODE, NOTHING, type Routine, UNKNOWN, union, type Values } from "../analysis/values";
import { enterCompiled } from "../meanings/compiled";
import { LIBRARY, wrapped } from "./library";
import { MESSAGES } from "./messages";
import { syntaxOfRust } from "./parse";

function handlersOf(state: State): [Routine, Values[]][] {
  return [...state.classes.values()].flatMap((klass) => {
    const handler = methodsOf(klass).find(({ definition }) => definition.name === "on_event");
    if (handler) klass.isUsed = true;
    return handler ? [[handler, [[klass.instance], EVENT, NODE]]] : [];
  });
}

const isCrate = (name: string, { source }: State): boolean =>
  /^(crate|super|self)$/.test(name) || source.roots.has(name);

export const RUST: Language = {
  ...LIBRARY,
  messages: MESSAGES,
  syntaxOf: syntaxOfRust,
  hasBlockScope: true,
  loopsOverPairs: true,
  mutableTexts: "marked",
  special: { ownClass: ["Self"], next: ["next"] },
  globalName(name, { state }) {
    const values = state.globals.get(name)?.values;
    return isCrate(name, state) ? union(NAMESPACE, values ?? NOTHING) : (values ?? state.external(name));
  },
  // All modules share their names, so a name of the project that one of them takes from a library means both.
  import({ path: [root = "", ...names] }, { state }) {
    for (const name of isCrate(root, state) || state.globals.has(root) ? [] : names) {
      const own = state.globals.get(name);
      if (own) state.add(own, state.external(name));
    }
    return NOTHING;
  },
  construct(klass, call) {
    // A type that formats itself may spell what it holds in any way.
    if (call.args[0] && call.args[0].keyword === undefined && !call.args[0].isSpread)
      return union(wrapped(call), klass.members.has("fmt") ? UNKNOWN : NOTHING);
    setFields(klass, call);
    return [klass.instance];
  },
  usesFields: () => false,
  isCalledBack: ({ definition }) => definition.role === "implicit",
  enter: (state) => enterCompiled(state, () => handlersOf(state)),
};
