// What does the program do when this input arrives? The code is walked once for any event, and once for each name.
import { type State, TooComplex } from "../../analysis/state";
import { has, isId, only, type Routine } from "../../analysis/values";
import type { MessageFacts, Reaction, Send } from "../../messages/facts";
import { GAP, type Name } from "../../names";
import type { Expr } from "../../syntax";
import { type Assumptions, handlersForId, OTHER_ID } from "../../walk/assumptions";
import { reachOf } from "../../walk/reach";
import { originsOf, type Step } from "../../walk/step";
import { walk } from "../../walk/walk";
import { needsIn } from "./needs";
import { loopAround, type Program, Run } from "./run";
import { sendsAt, UNKNOWN_SEND } from "./sends";
import { Values } from "./values";
import { PlainState } from "./variables";

/** Each walk may show more helpers that make a message, which the next one then enters. */
const MAX_WIDENINGS = 4;
const MAX_NAMES = 48;
const NO_REACTION: Reaction = { needs: [], sends: [], changes: [] };

/** The walks of one program, which enter only the helpers that turned out to matter. */
class Walker implements Program {
  readonly #entered = new Set<Routine>();
  readonly #always = new Set<Routine>();
  readonly #wanted = { entered: new Set<Routine>(), always: new Set<Routine>() };

  constructor(
    readonly state: State,
    readonly library: Program["library"],
  ) {}

  enter(routine: Routine): void {
    if (!this.#entered.has(routine)) this.#wanted.entered.add(routine);
  }

  isAlwaysEntered(routine: Routine): boolean {
    const isEntered =
      this.#always.has(routine) ||
      reachOf(this.state).involved.has(routine) ||
      this.state.entries.first.includes(routine);
    if (!isEntered) this.#wanted.always.add(routine);
    return isEntered;
  }

  /** Takes up what was asked for, and says whether there was anything. */
  widen(): boolean {
    const { entered, always } = this.#wanted;
    const isWider = entered.size + always.size > 0;
    for (const routine of reachOf(this.state).withCallers(new Set(always))) this.#always.add(routine);
    for (const routine of entered) this.#entered.add(routine);
    entered.clear();
    always.clear();
    return isWider;
  }

  walk(event: NonNullable<Assumptions["event"]>): Run {
    const imported = new Set<Routine>();
    const { involved } = reachOf(this.state);
    const follows = ({ expr }: Step, routine: Routine): boolean =>
      (this.#always.has(routine) || this.#entered.has(routine)) &&
      (expr.kind !== "import" || (!involved.has(routine) && !imported.has(routine) && !!imported.add(routine)));
    const trace = walk(this.state, { event, follows });
    const skipsNeeded = (step: Step): boolean => {
      if (!step.isSkipped || step.expr.kind === "import") return false;
      const callees = handlersForId(step, { event }, this.state) ?? this.state.seen.callees.get(step.expr) ?? [];
      const skipped = [...callees].filter((each) => !step.entered.some(({ routine }) => routine === each));
      return skipped.some((each) => this.#always.has(each) || involved.has(each));
    };
    if (!trace.isComplete || trace.steps.some(skipsNeeded)) throw new TooComplex();
    return new Run(trace);
  }
}

/** A library calls the function that this is in, as a thread or as a callback. */
function isCalledBack(step: Step, state: State): boolean {
  for (let { visit } = step; visit.caller; visit = visit.caller.visit) {
    const { expr, parts } = visit.caller;
    const isGiven = parts
      .slice(1)
      .some((part) => only(state.valuesOf(part.expr), "function").some(({ routine }) => routine === visit.routine));
    if (isGiven || state.seen.effects.has(expr)) return true;
  }
  return false;
}

/** Whether two calls lead to a step alike, as when each of a package's entries calls the same `run()`. */
function isSameWay(one: Step, other: Step): boolean {
  const callsWithArguments = (step: Step): Expr[] => {
    const calls = [step.expr];
    for (let { caller } = step.visit; caller; caller = caller.visit.caller)
      if (caller.expr.kind === "call" && caller.expr.args.length > 0) calls.push(caller.expr);
    return calls;
  };
  const [mine, theirs] = [callsWithArguments(one), callsWithArguments(other)];
  return mine.length === theirs.length && mine.every((expr, index) => expr === theirs[index]);
}

/**
 * One walk stands for one event. That holds where events come at one place, straight from dora, and where each test
 * of an id is a test of the event that has just come.
 */
export function takesEventsPlainly(state: State): boolean {
  const { seen, entries } = state;
  if (seen.openInputs || reachOf(state).arrivals.size > 1) return false;
  const trace = walk(state, { event: {} });
  const arrivals = trace.steps.filter(({ isArrival }) => isArrival);
  const isForeign = (part: Step): boolean => {
    const values = state.valuesOf(part.expr);
    const isEvent = has(values, "event");
    if (!isEvent && !values.some(isId)) return false;
    const isKept = ({ expr, cell, visit }: Step) =>
      expr.kind === "name" && !(entries.handlers.includes(visit.routine) && cell?.isParameter);
    return !values.every((value) => isId(value) || value.kind === "event") || originsOf(part).some(isKept);
  };
  const hasDoubt = ({ expr, parts }: Step): boolean => {
    if (expr.kind === "assign") return expr.target.kind === "index" && has(state.valuesOf(expr.target.of), "event");
    return (seen.idTests.has(expr) || seen.eventFields.has(expr)) && parts.some(isForeign);
  };
  return (
    Math.min(arrivals.length, 1) + entries.handlers.length === 1 &&
    arrivals.every(
      (step) => seen.receives.has(step.expr) && isSameWay(step, arrivals[0] as Step) && !isCalledBack(step, state),
    ) &&
    !trace.steps.some(hasDoubt)
  );
}

function factsOf(walker: Walker, names: readonly Name[]): MessageFacts {
  const { state } = walker;
  const { seen } = state;
  const sendsIn = (run: Run): Step[] => [...seen.sends.keys()].flatMap((expr) => run.stepsAt(expr));
  const everything = (): { run: Run; values: Values; plain: PlainState; sends: Map<Step, Send[]> } => {
    const run = walker.walk({});
    const [values, plain] = [new Values(walker, run), new PlainState(walker, run)];
    const sends = new Map(sendsIn(run).map((step) => [step, sendsAt(step, values, plain.preconditionOf(step))]));
    return { run, values, plain, sends };
  };
  for (const routine of state.metadata.changes.values()) walker.isAlwaysEntered(routine);
  walker.widen();
  let whole = everything();
  for (let round = 0; round < MAX_WIDENINGS && walker.widen(); round++) whole = everything();
  const { plain } = whole;
  const [onNamed, onOther] = [new Set<Step | undefined>(), new Set<Step | undefined>()];
  const reactionTo = (id: string | typeof OTHER_ID): Reaction => {
    const run = walker.walk({ type: "INPUT", id });
    const arrival = run.trace.steps.find(({ isArrival }) => isArrival);
    const values = new Values(walker, run, whole.values, arrival);
    const isOnInput = (step: Step): boolean => {
      if (!step.afterEvent || isCalledBack(step, state)) return false;
      (id === OTHER_ID ? onOther : onNamed).add(whole.run.twinOf(step));
      return true;
    };
    const handler = run.trace.visits.find(({ routine }) => state.entries.handlers.includes(routine))?.body;
    const once = arrival ? (loopAround(arrival)?.parts ?? []) : handler ? [handler] : [];
    return {
      sends: sendsIn(run)
        .filter(isOnInput)
        .flatMap((step) => sendsAt(step, values, plain.preconditionOf(step))),
      changes: plain.changesIn(run, isOnInput),
      needs: needsIn(once, values),
    };
  };
  const isPlain = names.length <= MAX_NAMES && takesEventsPlainly(state);
  const named = isPlain ? names.map(({ text, at }) => ({ input: text, at, ...reactionTo(text) })) : [];
  const other = isPlain ? reactionTo(OTHER_ID) : NO_REACTION;
  // A timeout, or an event of another type, may also lead to the code of an input.
  const polls = [...seen.receives.values()].includes("polls");
  const idle = onNamed.size + onOther.size > 0 ? walker.walk({ id: OTHER_ID }) : undefined;
  // Whatever no input explains counts as the node's own doing.
  const isOwn = (step: Step): boolean =>
    onOther.has(step) ? polls && !!idle?.twinOf(step) : !onNamed.has(step) || !!idle?.twinOf(step);
  const unfollowed = [...seen.sends]
    .filter(([expr]) => whole.run.stepsAt(expr).length === 0)
    .flatMap(([, outputs]) => only(outputs, "text"));
  const anywhere = state.source.files[0]?.span(0, 0);
  const unknown = [...unfollowed, ...(seen.openOutputs && anywhere ? [{ text: GAP, at: anywhere }] : [])];
  const own: Reaction = {
    needs: [],
    sends: [
      ...[...whole.sends].flatMap(([step, sends]) => (isOwn(step) ? sends : [])),
      ...unknown.map(({ text, at }) => ({ output: text, echoes: false, at, ...UNKNOWN_SEND })),
    ],
    changes: plain.changesIn(whole.run, isOwn),
  };
  return { own, named, other };
}

/** Nothing, for a language without a table of messages. */
export function messageFacts(state: State): MessageFacts | undefined {
  const { messages } = state.language;
  if (!messages) return undefined;
  const tested = [...state.seen.idTests.values()].flatMap(({ names }) => names);
  const names = [...new Map(tested.reverse().map((name) => [name.text, name])).values()].reverse();
  return factsOf(new Walker(state, messages), names);
}
