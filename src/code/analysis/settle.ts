// Runs a program over and over on sets of values, until they stop growing.
import type { SourceFile } from "../../source/file";
import { memoize } from "../../source/memo";
import type { Language } from "../syntax";
import { withoutComments } from "../tokens";
import { libraryBasesOf, methodsOf } from "./classes";
import { Observations } from "./observations";
import { callBack, run } from "./routines";
import type { State } from "./state";
import type { Routine, Values } from "./values";

const ENV_LOADER = /dot_?env|decouple|environs|environb|(read|load)_env|putenv|rootutils/i;
/** These libraries fill each field or option from the variable of its name. */
const ENV_READER = /envvar_prefix|environ\.config|\benvy\b|\bEnv(ironment)?::|#\[(arg|clap)\(.*\benv\s*[,)]/;

/** To import such a library may be enough, so any mention counts. */
const mentions = memoize(
  ({ text }: SourceFile, library: RegExp, language: Language) =>
    library.test(text) && library.test(withoutComments(text, language)),
  (...keys) => keys,
);

/** The methods that no code of the project calls, but that the language or a library may. */
function calledBack(state: State): Routine[] {
  const { language, source } = state;
  return [...new Set(state.classes.values())].flatMap((klass) => {
    // A library can find a class by its base, and make the object itself.
    const isUsed = ({ file }: Routine) =>
      klass.isUsed || (libraryBasesOf(klass).length > 0 && !source.libraries.includes(file));
    return methodsOf(klass).filter((each) => language.isCalledBack(each, klass, false) && isUsed(each));
  });
}

/** `extra` gives more functions to run, with the values of their parameters. */
export function settle(state: State, extra: () => Map<Routine, Values[]> = () => new Map()): State {
  const late = new Map<Routine, Values[]>();
  const uses = (library: RegExp) => state.source.files.some((file) => mentions(file, library, state.source.language));
  const [loadsEnv, readsEnv] = [uses(ENV_LOADER), uses(ENV_READER)];
  for (;;) {
    state.isClosing ||= state.round > 0 && !state.hasNewPaths;
    state.hasChanged = state.hasNewPaths = false;
    state.round++;
    state.seen = new Observations();
    state.seen.setsAnyEnv = loadsEnv;
    state.seen.readsAnyEnv = readsEnv;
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
