import { ContextTracker, type InputStream, type LRParser, type Stack } from "@lezer/lr";
import { parser } from "@lezer/python";

/** The grammar's record of the brackets, strings and indents that are open. */
interface Nesting {
  readonly parent: Nesting;
  readonly flags: number;
}
type Step = (nesting: Nesting, term: number, stack: Stack, input: InputStream, start: number) => Nesting;
interface Tracker {
  readonly start: Nesting;
  readonly shift: Step;
  readonly reduce: Step;
  hash(nesting: Nesting): number;
}

const IN_BRACKETS = 1;
const CLOSERS = new Set([..."])}"].map((bracket) => bracket.charCodeAt(0)));
const STRINGS = new Set(parser.nodeSet.types.filter(({ name }) => /^(Format)?String$/.test(name)).map(({ id }) => id));
const { start, shift, reduce, hash } = (parser as unknown as { context: Tracker }).context;

/**
 * The grammar forgets to leave some brackets, such as those of `with (a, b):`, and then ignores every later indent.
 * This one leaves a bracket where it closes.
 */
export const grammar: LRParser = parser.configure({
  contextTracker: new ContextTracker<Nesting>({
    start,
    hash,
    shift: (nesting, term, stack, input) =>
      nesting.flags === IN_BRACKETS && CLOSERS.has(input.next)
        ? nesting.parent
        : shift(nesting, term, stack, input, input.pos),
    reduce: (nesting, term, stack, input) =>
      STRINGS.has(term) ? reduce(nesting, term, stack, input, input.pos) : nesting,
  }),
});
