// What does the program do when this input arrives? The code is walked once for any event, and once for each name.
import type { State } from "../../analysis/state";
import { only } from "../../analysis/values";
import type { MessageFacts, Reaction, Send } from "../../messages/facts";
import { GAP, type Name } from "../../names";
import { OTHER_ID } from "../../walk/assumptions";
import type { Step } from "../../walk/step";
import { isCalledBack, takesEventsPlainly, waitsAtOnePlace } from "./arrivals";
import { needsIn } from "./needs";
import { loopAround, type Run } from "./run";
import { sendsAt, UNKNOWN_SEND } from "./sends";
import { ShapeReader } from "./shape-reader";
import { PlainState } from "./variables";
import { Walker } from "./walker";

/** Each walk may show more helpers that make a message, which the next one then enters. */
const MAX_WIDENINGS = 4;
const MAX_NAMES = 48;
/** For the code that runs whatever an input is called, which is walked again for each name. */
const MAX_REPEATED_STEPS = 50_000;
const NO_REACTION: Reaction = { needs: [], sends: [], changes: [] };

/** `first` is a walk for any event. With no `names`, all that the code sends counts as its own doing. */
function factsOf(walker: Walker, first: Run, names?: readonly Name[]): MessageFacts {
  const { state } = walker;
  const { seen } = state;
  const sendsIn = (run: Run): Step[] => [...seen.sends.keys()].flatMap((expr) => run.stepsAt(expr));
  const everything = (run: Run): { run: Run; values: ShapeReader; plain: PlainState; sends: Map<Step, Send[]> } => {
    const [values, plain] = [new ShapeReader(walker, run), new PlainState(walker, run)];
    const sends = new Map(sendsIn(run).map((step) => [step, sendsAt(step, values, plain.preconditionOf(step))]));
    return { run, values, plain, sends };
  };
  let whole = everything(first);
  for (let round = 0; round < MAX_WIDENINGS && walker.widen(); round++) whole = everything(walker.walk({}));
  const { plain } = whole;
  const [onNamed, onOther] = [new Set<Step | undefined>(), new Set<Step | undefined>()];
  const reactionTo = (id: string | typeof OTHER_ID, run = walker.walk({ type: "INPUT", id })): Reaction => {
    const arrival = run.trace.steps.find(({ isArrival }) => isArrival);
    const values = new ShapeReader(walker, run, whole.values, arrival);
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
  const unnamed = names && walker.walk({ type: "INPUT", id: OTHER_ID });
  const other = unnamed ? reactionTo(OTHER_ID, unnamed) : NO_REACTION;
  // Of a program that never sends, only needs are lost when its names are not followed.
  const repeated = unnamed?.trace.steps.filter(({ afterEvent }) => afterEvent) ?? [];
  const skipsNames = seen.sends.size === 0 && repeated.length * (names?.length ?? 0) > MAX_REPEATED_STEPS;
  const named = (names ?? []).map(({ text, at }) => ({
    input: text,
    at,
    ...(skipsNames ? NO_REACTION : reactionTo(text)),
  }));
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
export function messagesOfAnyEvent(state: State): MessageFacts | undefined {
  const walker = state.language.messages && new Walker(state, state.language.messages);
  return walker && factsOf(walker, walker.walk({}));
}

/** Nothing too, where the code for one input cannot be told from the rest. */
export function messagesByInput(state: State): MessageFacts | undefined {
  const { language, seen } = state;
  const tested = [...seen.idTests.values()].flatMap((test) => test.names);
  const names = new Map(tested.reverse().map((name) => [name.text, name]));
  if (!language.messages || names.size > MAX_NAMES || !waitsAtOnePlace(state)) return undefined;
  const walker = new Walker(state, language.messages);
  const first = walker.walk({});
  return takesEventsPlainly(first.trace, state) ? factsOf(walker, first, [...names.values()].reverse()) : undefined;
}
