// Runs a program over and over on sets of values, until they stop growing.
import { methodsOf } from "./classes";
import { Observations } from "./observations";
import { callBack, run } from "./routines";
import type { State } from "./state";
import type { Routine, Values } from "./values";

/** The methods that no code of the project calls, but that the language or a library may. */
function calledBack(state: State): Routine[] {
  const classes = [...new Set(state.classes.values())].filter(({ isUsed }) => isUsed);
  return classes.flatMap((klass) => methodsOf(klass).filter((each) => state.language.isCalledBack(each, klass, false)));
}

/** `extra` gives more functions to run, with the values of their parameters. */
export function settle(state: State, extra: () => Map<Routine, Values[]> = () => new Map()): State {
  const late = new Map<Routine, Values[]>();
  for (;;) {
    state.isClosing = state.round > 0 && !state.hasChanged;
    state.hasChanged = false;
    state.round++;
    state.seen = new Observations();
    const entries = state.language.enter(state);
    if (state.isClosing) {
      const others = [...entries.others, ...calledBack(state)].map((routine): [Routine, Values[]] => [routine, []]);
      for (const [routine, given] of [...others, ...extra()]) if (!state.reached.has(routine)) late.set(routine, given);
    }
    for (const [routine, given] of late) callBack(routine, state, undefined, given);
    for (const routine of state.reached) run(routine, state);
    state.entries = { ...entries, others: [...late.keys()] };
    if (state.isClosing && !state.hasChanged) return state;
  }
}
