// From a program's source to its facts: settle the values, then ask each question.
import { memoize } from "../source/memo";
import { evaluate } from "./analysis/evaluate";
import { settle } from "./analysis/settle";
import { type Language, State, TooComplex } from "./analysis/state";
import { EVENT, EVENTS, ID, type Routine, UNKNOWN, union, type Values } from "./analysis/values";
import { type CodeFacts, noFacts, type OptionalPorts, type OtherInputs } from "./facts";
import type { MessageFacts } from "./messages/facts";
import type { Conversion, GivenVariable } from "./python/start/facts";
import { inputNames, otherInputs } from "./questions/inputs";
import { messagesByInput, messagesOfAnyEvent } from "./questions/messages";
import { startFacts } from "./questions/python";
import { conversionsOf } from "./questions/python/conversions";
import { requiredEnv, walkStart, whereItOnlyWaits } from "./questions/start";
import type { Source } from "./source";

// Each language is a bundle of its own, which is loaded when a program first needs it.
const LANGUAGES: Record<Source["language"], () => Language> = {
  python: () => (require("./python/language") as typeof import("./python/language")).PYTHON,
  rust: () => (require("./rust/language") as typeof import("./rust/language")).RUST,
  c: () => (require("./c/language") as typeof import("./c/language")).C,
};

/** `undefined` when the code is too much to follow. */
function withinLimits<Answer>(work: () => Answer): Answer | undefined {
  try {
    return work();
  } catch (error) {
    // A RangeError is a full stack: each file's depth has a limit, but calls add those depths up.
    if (error instanceof TooComplex || error instanceof RangeError) return undefined;
    throw error;
  }
}

const newState = (source: Source): State => new State(source, LANGUAGES[source.language](), evaluate);

const settled = memoize((source: Source) => withinLimits(() => settle(newState(source))));

/** Each question has a budget of its own, so that its answer does not depend on which others were asked. */
function ask<Answer>(source: Source, question: (state: State) => Answer): Answer | undefined {
  const state = settled(source);
  state?.renewBudget();
  return state && withinLimits(() => question(state));
}

function factsIn(state: State): CodeFacts {
  const { seen, source } = state;
  const problem = source.unread[0]?.reason ?? state.problem;
  const start = walkStart(state);
  return {
    hasNode: seen.hasNode,
    nodeIds: [...seen.nodeIds],
    problem,
    outputs: { names: [...seen.outputs.values()], open: problem ?? seen.openOutputs, echo: seen.echo },
    inputs: inputNames(state),
    env: [...seen.env.values()],
    readsAnyEnv: seen.readsAnyEnv || problem !== undefined,
    requiredEnv: problem ? [] : requiredEnv(start, state),
    onlyReacts: problem || !seen.hasNode ? undefined : whereItOnlyWaits(start, state),
    messages: problem || !seen.hasNode ? undefined : ask(source, messagesByInput),
    start: source.language === "python" ? ask(source, () => startFacts(start, state)) : undefined,
  };
}

const TOO_MUCH = "its code is too large or too deeply nested to follow";

export const analyze = (source: Source): CodeFacts => ask(source, factsIn) ?? noFacts(TOO_MUCH);

export const findOtherInputs = (source: Source): OtherInputs =>
  ask(source, otherInputs) ?? { acceptsAny: false, open: TOO_MUCH };

export const findMessages = (source: Source): MessageFacts | undefined => ask(source, messagesOfAnyEvent);

export const findConversions = (source: Source, variable: GivenVariable): Conversion[] =>
  ask(source, (state) => conversionsOf(variable, state)) ?? [];

/** Runs every function of the program's libraries, with an event or an id wherever one may be expected. */
export function findOptionalPorts(source: Source): OptionalPorts | undefined {
  const libraries = new Set(source.libraries);
  const anything = union(UNKNOWN, EVENT, EVENTS);
  const given = ({ definition, owner }: Routine): Values[] =>
    definition.parameters.map(({ name }, index) =>
      owner && definition.receiver && index === 0
        ? [owner.instance]
        : /(^|_)(id|name|topic)$/.test(name)
          ? ID
          : anything,
    );
  return withinLimits(() => {
    const state = newState(source);
    const routines = () => [...state.routines.values()].filter(({ file }) => libraries.has(file));
    settle(state, () => new Map(routines().map((routine) => [routine, given(routine)])));
    const { idTests, outputs } = state.seen;
    return {
      inputs: [...idTests.values()].flatMap(({ names }) => names.map(({ text }) => text)),
      outputs: [...outputs.keys()],
    };
  });
}
