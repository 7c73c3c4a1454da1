// Which inputs the code tests for, and whether it does anything with an input of any other name.
import { memoize } from "../../source/memo";
import { DATA, eventTypeKey, NONE, noteName } from "../analysis/observations";
import { type State, withPlace } from "../analysis/state";
import { computedFrom } from "../analysis/unread";
import { dependsOnId, has, NOTHING, only, type Routine, UNKNOWN, type Values } from "../analysis/values";
import type { CodeFacts, OtherInputs } from "../facts";
import type { Name } from "../names";
import { type Expr, exprsIn, lastName } from "../syntax";
import { OTHER_ID } from "../walk/assumptions";
import { reachOf } from "../walk/reach";
import { originsOf, type Step, type Trace, type Visit } from "../walk/step";
import { mostCarried } from "../walk/step-values";
import { isLocal } from "../walk/variables";
import { walk } from "../walk/walk";
import { outwardsFrom } from "./steps";

/** A call with such a name acts, even where its result is used. */
const ACTS =
  /^(try_|blocking_)?(send|write|put|push|append|insert|publish|post|set|add|update|store|save|emit|log|record|process|handle|execute|dispatch)/;
const TYPES_WITH_INPUT_ID = ["INPUT", "INPUT_CLOSED", "INPUT_RECOVERED"];
const TYPES_WITH_OTHER_ID = ["STOP", "RELOAD", "NODE_FAILED", "NODE_RESTARTED", "PARAM_UPDATE", "PARAM_DELETED"];

const holdsEvent = (values: Values): boolean =>
  has(values, "event") || only(values, "collection").some(({ items }) => has(items.values, "event"));

const isRelay = ({ yields }: Routine): boolean => has(yields?.items.values ?? NOTHING, "event");

/** A generator that passes events on does its general work for every input, and so do the helpers that it calls. */
const roleOf: (visit: Visit | undefined) => "user" | "relay" | "helper" = memoize((visit) => {
  if (!visit) return "user";
  if (isRelay(visit.routine)) return "relay";
  return roleOf(visit.caller?.visit) === "user" ? "user" : "helper";
});

/** Whether a step only helps to word a log line or an exception. */
function isInMessage(step: Step, { seen }: State): boolean {
  return [...outwardsFrom(step)].slice(1).some(({ expr, entered }) => {
    const effect = seen.effects.get(expr);
    return (expr.kind === "exit" && expr.how === "raise") || (effect === "logs" && !entered[0]) || effect === "error";
  });
}

/** `input`: it does something with the input itself, so that its place does not matter. `work`: anything else. */
type Action = "input" | "work" | undefined;

function actionOfAssignment({ expr, parts: [value, ...operands], cell }: Step, state: State): Action {
  if (expr.kind !== "assign" || !value) return undefined;
  const values = state.valuesOf(expr.value);
  if (cell) {
    const isAlias = has(values, "id") || (value.expr.kind === "member" && value.carries > NONE);
    return expr.declares || isAlias ? undefined : "work";
  }
  const isKeyedByInput = expr.target.kind === "index" && (operands[1]?.carries ?? NONE) > NONE;
  // An event that is kept is followed to where it is used.
  if (has(values, "event") && !isKeyedByInput) return "work";
  return value.carries === DATA || isKeyedByInput ? "input" : "work";
}

/** Whether a test reads a variable that was set for this very event, such as a counter or the result of a capture. */
function testsFreshValue({ cell, sources, parts }: Step): boolean {
  return cell ? sources.some(({ afterEvent, carries }) => afterEvent && carries === NONE) : parts.some(testsFreshValue);
}

function actionOfCall(step: Step, state: State): Action {
  const { expr, parts } = step;
  if (expr.kind === "yield" && step.carries === DATA && step.chosenBy) return "input";
  if (expr.kind !== "call") return undefined;
  const given = mostCarried(parts.slice(1));
  const args = expr.args.map(({ value }) => state.valuesOf(value));
  if (state.seen.sends.has(expr)) {
    // Metadata alone may come from an event that was kept earlier.
    const isRegular = step.isSure || (!!step.conditions && testsFreshValue(step.conditions.test));
    const isForEachInput = isRegular && step.afterEvent === "waits" && roleOf(step.visit) === "user";
    return given === DATA || args.some(dependsOnId) || isForEachInput ? "input" : "work";
  }
  const effect = state.seen.effects.get(expr);
  // Printing an input's data counts as handling it.
  if (effect === "logs") return given === DATA && step.chosenBy ? "work" : undefined;
  if (effect === "stores") return given > NONE && !(args.length === 1 && args.some(holdsEvent)) ? "input" : "work";
  if (effect !== "unknown" && effect !== "reads") return step.isSkipped ? "work" : undefined;
  // What is given the whole event may test its id, which the caller reports as a doubt.
  if (effect === "unknown" && args.some(holdsEvent)) return undefined;
  if (ACTS.test(lastName(expr.callee))) return given > NONE ? "input" : "work";
  return step.isUsed ? undefined : mostCarried(parts) === DATA ? "input" : "work";
}

/** `None`, `False`, `[]`, `Ok(())`, and a function that only logs. */
function meansNothing(step: Step, state: State): boolean {
  const { seen } = state;
  const isIdle = ({ definition }: Routine): boolean =>
    exprsIn(definition.body).every((expr) => expr.kind !== "call" || seen.effects.get(expr) === "logs");
  return originsOf(step).every(({ expr, truth }) => {
    if (expr.kind === "constant") return expr.value === null || expr.value === false;
    if (expr.kind === "collection") return expr.items.length === 0;
    const values = state.valuesOf(expr);
    return (
      truth === false ||
      seen.effects.get(expr) === "logs" ||
      values.every((value) => value.kind === "function" && isIdle(value.routine))
    );
  });
}

/** The values that a step has because the input has none of the known names. */
function defaultsOf(step: Step, { seen }: State): readonly Step[] {
  const { expr, parts, entered, parent, byName } = step;
  if (!step.isUsed) return [];
  if (step.isDefault) return step.sources;
  // `id == "pose" or takes_all`, and `table.get(id) or value`.
  if (expr.kind === "logic" && expr.op === "or") return parts.some((part) => part.byName) && !byName ? parts : [];
  if (expr.kind !== "call" || byName || parent?.expr.kind === "exit") return [];
  // `table.get(id, value)` and `table.get(id).unwrap_or(value)`.
  if (seen.idTests.has(expr)) return parts.slice(2);
  if (parts[0]?.byName && /(^|_)or(_else)?$/.test(lastName(expr.callee))) return parts.slice(1, 2);
  return entered
    .flatMap(({ returns }) => returns.flatMap((value) => originsOf(value)))
    .filter(({ chosenBy }) => chosenBy !== step.chosenBy);
}

/** As in `side = "left" if id == "left" else "right"`. */
function isDefaultValue({ expr, parent, chosenBy, isUsed, truth, exits }: Step): boolean {
  if (!isUsed || exits || truth === false || parent !== chosenBy || parent?.expr.kind !== "branch") return false;
  let user = parent.parent;
  while (user?.expr.kind === "block") user = user.parent;
  const isKept = user?.expr.kind === "assign";
  return expr.kind === "text" || (isKept && parent.expr.arms.some(({ body }) => body === expr));
}

/** Why it is not known what this step does with the input. */
function doubtAbout(step: Step, state: State): string | undefined {
  const { seen } = state;
  const { expr, parent, parts } = step;
  const values = state.valuesOf(expr);
  if (seen.escapes.has(expr)) return "an event or its id goes to code that was not read";
  if (roleOf(step.visit) === "helper") return undefined;
  if (seen.idTests.get(expr)?.isOpen) return "it compares an input's name with something that it computes";
  const isOperand =
    /^(call|other|join|test|index|collection)$/.test(parent?.expr.kind ?? "") && !parent?.entered.length;
  const isComputed =
    (step.isUsed && has(values, "fromId")) || (/^(not|logic)$/.test(parent?.expr.kind ?? "") && has(values, "idPart"));
  if (step.byName ? step.truth && isOperand : isComputed) return "it computes something from an input's name";
  if (!defaultsOf(step, state).every((value) => meansNothing(value, state))) return "it has a default for other names";
  const isGivenData = seen.effects.get(expr) === "unknown" && mostCarried(parts.slice(1)) === DATA;
  return isGivenData ? "the data of any input goes to code that was not read" : undefined;
}

/** Whether a test looks at the data or the metadata of the input. */
function testsMessage({ expr, parts, carries }: Step, state: State): boolean {
  if (/^(not|logic|test)$/.test(expr.kind)) return parts.some((part) => testsMessage(part, state));
  return carries > NONE && computedFrom(state.valuesOf(expr)) === UNKNOWN;
}

/** Whether the step runs in a branch that the content of the input picks. */
function isPickedByMessage(step: Step, state: State): boolean {
  const test = step.conditions?.test;
  for (let outer = step.parent; test && outer; outer = outer.parent)
    if (outer === test.parent) return testsMessage(test, state);
  return false;
}

function loopAround(step: Step): Step | undefined {
  let outer = step.parent;
  while (outer && outer.expr.kind !== "loop") outer = outer.parent;
  return outer;
}

/** Follows an input whose name the code never tests for, from each place where the code waits. */
function traceOfOtherInput(state: State): Pick<Trace, "steps" | "isComplete"> {
  const walkAfter = (passedWaits?: ReadonlySet<Expr>): Trace =>
    walk(state, {
      event: { type: "INPUT", id: OTHER_ID },
      passedWaits,
      follows: ({ chosenBy, expr }) => chosenBy !== undefined && expr.kind !== "import",
    });
  const first = walkAfter();
  const passed = new Set(first.steps.flatMap(({ isArrival, expr }) => (isArrival ? [expr] : [])));
  // The code for one input may wait for another.
  if ([...reachOf(state).arrivals].every(([expr, routine]) => passed.has(expr) || isRelay(routine))) return first;
  const later = walkAfter(passed);
  const waits = later.steps.filter(({ isArrival, expr }) => isArrival && !passed.has(expr));
  const around = new Set([...waits, ...waits.map(loopAround)]);
  const steps = later.steps.filter((step) => around.has(step) || (step.afterEvent && !step.isBefore));
  return { steps: [...first.steps, ...steps], isComplete: first.isComplete && later.isComplete };
}

const testsForType = (type: string, { seen }: State): boolean =>
  [...seen.typeTests.values()].some((types) => types.includes(eventTypeKey(type)));

export function otherInputs(state: State): OtherInputs {
  const { idTests, escapes, openInputs } = state.seen;
  const tellsNoneApart = idTests.size + escapes.size === 0 && !openInputs;
  // Only a wire delivers the failure of another node.
  if (tellsNoneApart || testsForType("NODE_FAILED", state)) return { acceptsAny: true };
  const { steps, isComplete } = traceOfOtherInput(state);
  let open = isComplete ? undefined : "its calls are too many or nested too deeply";
  let [acceptsAny, testsNames] = [false, false];
  /** It kept the data, or did work that the content picked, and went on to no test of the name. */
  let worksByContent = false;
  /** The default branch that did some work. That work may yet turn out to prepare another test of the name. */
  let pending: Step | undefined;
  /** The event loops that are being walked, with what each has done so far. */
  const loops = new Map<Step | undefined, { acts: boolean; testsNames: boolean }>();
  // A variable from before the first event keeps its value from one input to the next.
  const lasting = new Set(steps.filter(({ afterEvent }) => !afterEvent).map(({ cell }) => cell));
  const keepsData = ({ cell, carries, visit }: Step): boolean =>
    !!cell && carries === DATA && (lasting.has(cell) || !isLocal(cell, visit.routine));
  const endsLoop = (step: Step): boolean =>
    step.expr.kind === "exit" && step.expr.how === "break" && !!step.chosenBy && loops.has(loopAround(step));
  const actionOf = (step: Step): Action =>
    actionOfCall(step, state) ??
    actionOfAssignment(step, state) ??
    (isDefaultValue(step) || endsLoop(step) ? "work" : undefined);
  for (const step of steps) {
    const { expr } = step;
    const role = roleOf(step.visit);
    const doubt = doubtAbout(step, state);
    const action = role === "helper" ? undefined : actionOf(step);
    const isNameTest = role !== "helper" && idTests.has(expr);
    if (pending && step.chosenBy !== pending) acceptsAny = true;
    if (step.isArrival && role === "user" && !loops.has(loopAround(step)))
      loops.set(loopAround(step), { acts: false, testsNames: false });
    // It waits for a signal, whatever that is called.
    if (!step.isUsed && state.seen.receives.get(expr) === "waits") acceptsAny = true;
    // This loop works for each input, and never asks which it is.
    const loop = loops.get(step);
    if (loop?.acts && !loop.testsNames) acceptsAny = true;
    if (loop) loops.delete(step);
    if (!(doubt || action || isNameTest) || isInMessage(step, state)) continue;
    open ??= doubt && withPlace(doubt, step.visit.routine, expr);
    acceptsAny ||= action === "input";
    if (action === "work" && role === "user") pending = step.chosenBy;
    worksByContent ||= action === "work" && role === "user" && (keepsData(step) || isPickedByMessage(step, state));
    if (isNameTest) pending = undefined;
    if (isNameTest) worksByContent &&= !!step.conditions && testsMessage(step.conditions.test, state);
    testsNames ||= isNameTest && role === "user";
    for (const each of loops.values()) {
      each.acts ||= action !== undefined;
      each.testsNames ||= isNameTest && role === "user";
    }
  }
  open ??= openInputs;
  acceptsAny ||= worksByContent || pending !== undefined || (!testsNames && open === undefined);
  return acceptsAny ? { acceptsAny } : { acceptsAny, open };
}

/** The id of a parameter or of a failed node is no input's name. */
function testsForOtherEvents(state: State): Set<Expr> {
  const reachedBy = (types: readonly string[]): Expr[] =>
    types.flatMap((type) => walk(state, { event: { type } }).steps.map(({ expr }) => expr));
  const others = TYPES_WITH_OTHER_ID.filter((type) => state.seen.idTests.size > 0 && testsForType(type, state));
  const tests = new Set(reachedBy(others).filter((expr) => state.seen.idTests.has(expr)));
  for (const type of TYPES_WITH_INPUT_ID)
    for (const expr of tests.size > 0 ? reachedBy([type]) : []) tests.delete(expr);
  return tests;
}

export function inputNames(state: State): CodeFacts["inputs"] {
  const { idTests, storedInputs } = state.seen;
  const ignored = testsForOtherEvents(state);
  const tests = [...idTests].flatMap(([expr, test]) => (ignored.has(expr) ? [] : [test]));
  const names = new Map<string, Name>();
  for (const name of [...tests.flatMap((test) => test.names), ...storedInputs.values()]) noteName(names, name);
  return { names: [...names.values()], isInexact: tests.some(({ isComputed }) => isComputed) };
}
