// From a program's source to its facts. Names are resolved here, once for all languages.
import type { CodeFacts } from "../facts";
import { showsNode } from "../scan";
import type { Source } from "../source";
import { run } from "./calls";
import { type Entries, runEntries } from "./entries";
import { requiredEnv } from "./required-env";
import { Observations, State, TooComplex } from "./state";
import { UnnamedInput } from "./unnamed-input";
import type { Routine } from "./values";
import { whereItOnlyWaits } from "./waiting";

/** Runs rounds until a closing round adds nothing. */
function settle(state: State): Entries {
  const late = new Set<Routine>();
  for (;;) {
    state.isClosing = state.round > 0 && !state.hasChanged;
    state.hasChanged = false;
    state.round++;
    state.seen = new Observations();
    const entries = runEntries(state, late);
    for (const routine of state.reached) run(routine, state);
    if (state.isClosing && !state.hasChanged) return entries;
  }
}

function factsIn(state: State): CodeFacts {
  const entries = settle(state);
  const { seen, source } = state;
  const problem = source.unread[0]?.reason ?? state.problem;
  const unnamed = new UnnamedInput(state, entries);
  return {
    hasNode: seen.hasNode || (problem !== undefined && showsNode(source)),
    problem,
    outputs: { names: [...seen.outputs.values()], open: problem ?? seen.openOutputs, echo: seen.echo },
    inputs: {
      names: [...seen.inputs.values()],
      open: problem ?? unnamed.open,
      acceptsAny: !problem && unnamed.acceptsAny,
    },
    env: [...seen.env.values()],
    requiredEnv: problem ? [] : requiredEnv(state, entries),
    onlyReacts: problem || !seen.hasNode ? undefined : whereItOnlyWaits(state, entries),
  };
}

export function analyze(source: Source): CodeFacts {
  try {
    return factsIn(new State(source));
  } catch (error) {
    // A RangeError is a full stack: each file's depth has a limit, but calls add those depths up.
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    const open = "its code is too large or too deeply nested to follow";
    return {
      hasNode: showsNode(source),
      problem: open,
      outputs: { names: [], open, echo: undefined },
      inputs: { names: [], open, acceptsAny: false },
      env: [],
      requiredEnv: [],
      onlyReacts: undefined,
    };
  }
}
