// How a C or C++ program is entered, and how its names and classes work.
import { callValues, setFields } from "../analysis/calls";
import { findMember, libraryBasesOf, lineageOf, routinesIn } from "../analysis/classes";
import { bind } from "../analysis/routines";
import type { Language, State } from "../analysis/state";
import { handOver } from "../analysis/unread";
import { EVENT, ID, NODE, type Routine, UNKNOWN, type Values } from "../analysis/values";
import { enterCompiled } from "../meanings/compiled";
import { LIBRARY } from "./library";
import { syntaxOfC } from "./parse";

/** The functions of an operator, with what their parameters get. */
const HANDLERS: [string, Values[]][] = [
  ["dora_on_event", [EVENT, NODE]],
  ["on_input", [UNKNOWN, ID, UNKNOWN, NODE]],
];

const handlersOf = ({ globals }: State): [Routine, Values[]][] =>
  HANDLERS.flatMap(([name, given]) =>
    routinesIn(globals.get(name)?.values).map((each): [Routine, Values[]] => [each, given]),
  );

export const C: Language = {
  ...LIBRARY,
  syntaxOf: syntaxOfC,
  hasBlockScope: true,
  loopsOverPairs: true,
  mutableTexts: "all",
  special: { self: ["this"], call: ["operator()"], index: ["operator[]"] },
  globalName: (name, { state }) => state.globals.get(name)?.values ?? state.external(name),
  construct(klass, call) {
    const { at, args, frame } = call;
    const constructors = findMember(lineageOf(klass), klass.name);
    if (constructors) callValues(bind(constructors, [klass.instance], at, frame.state), call);
    else setFields(klass, call);
    // The constructor's body may be in a library.
    if (!constructors) for (const { values } of args) handOver(values, at, frame);
    return [klass.instance];
  },
  usesFields: () => true,
  // The constructor of a base runs even where no code names it.
  isCalledBack: ({ definition: { name }, owner }, klass, isGiven) =>
    isGiven ||
    libraryBasesOf(klass).length > 0 ||
    /^(~|operator)/.test(name) ||
    (owner !== klass && name === owner?.name),
  enter: (state) => enterCompiled(state, () => handlersOf(state)),
};
