// How a Rust, C or C++ program is entered.
import { routinesIn } from "../analysis/classes";
import { callBack, run } from "../analysis/routines";
import { topLevelOf } from "../analysis/scopes";
import type { Entries, State } from "../analysis/state";
import type { Routine, Values } from "../analysis/values";

/** A larger file that never names dora is a library that was copied into the project. */
const MAX_UNRELATED_SIZE = 60_000;

/** `handlersOf` gives an operator's functions, each with what its parameters get. */
export function enterCompiled(state: State, handlersOf: () => [Routine, Values[]][]): Entries {
  const { files, starts, entry = "main", isOperator } = state.source;
  const needed = files.filter(({ text }) => text.length < MAX_UNRELATED_SIZE || /dora/i.test(text));
  const tops = needed.reverse().map((file) => topLevelOf(file, state));
  for (const top of tops) run(top, state);
  const mains = routinesIn(state.globals.get(entry)?.values);
  for (const main of mains) callBack(main, state);
  const handlers = isOperator ? handlersOf() : [];
  for (const [handler, given] of handlers) {
    state.seen.hasNode = true;
    callBack(handler, state, undefined, given);
  }
  // Without a `main`, any function may be the one that is called. Of several, only one is compiled.
  const isExported = ({ file, owner, definition }: Routine) =>
    starts.includes(file) && !owner && definition.name !== "";
  const others = mains.length === 0 ? [...state.routines.values()].filter(isExported) : [];
  return { first: [...tops, ...mains], handlers: handlers.map(([handler]) => handler), others };
}
