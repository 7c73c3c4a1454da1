// Finding what a call runs: the project's code, a meaning from the language's tables, or code that was not read.
import { memoize } from "../../source/memo";
import { type Expr, type ExprOf, writtenName } from "../syntax";
import { classOf, fieldsOf, findMember, lineageOf } from "./classes";
import { memberOf } from "./members";
import { bind, callRoutine, callSpecial } from "./routines";
import { type Call, type Frame, type Language, meaningFor, meaningOf } from "./state";
import { callReader, callUnread, handOver } from "./unread";
import { type Class, callableOf, cellIn, gather, NOTHING, UNKNOWN, union, type Value, type Values } from "./values";

const writtenAs = memoize(({ callee }: ExprOf<"call">, { logs, written }: Language) => {
  const name = writtenName(callee);
  return { name, isLog: logs.test(name), meanings: written(name) };
});

/** `path` is what a library calls the function. It counts for more than the name under which the code imports it. */
function callLogger(call: Call, path?: string): Values | undefined {
  const { at, frame } = call;
  const { language } = frame.state;
  if (!(path ? language.logs.test(path) : at.kind === "call" && writtenAs(at, language).isLog)) return undefined;
  callReader(call, "logs");
  return UNKNOWN;
}

/** A call of something that the project does not define. `path` is its dotted name. */
export function callLibrary(path: string, call: Call): Values {
  call.frame.state.seen.libraryCalls.add(call.at);
  return (
    callLogger(call, path) ?? meaningOf(call.frame.state.language.functions, call, path, undefined) ?? callUnread(call)
  );
}

/** Gives each argument to the field of its keyword or position, for a class without a constructor. */
export function setFields(klass: Class, { args, frame, at }: Call): void {
  const fields = fieldsOf(klass);
  for (const [index, { keyword, isSpread, values }] of args.entries()) {
    const targets = isSpread ? fields : keyword ? [cellIn(klass.members, keyword)] : fields.slice(index, index + 1);
    const given = isSpread ? gather(values, (value) => spreadItems(value, klass)) : values;
    if (targets.length === 0) handOver(given, at, frame);
    for (const cell of targets) frame.state.write(cell, given, at, frame.routine);
  }
}

const spreadItems = (value: Value, klass: Class): Values =>
  value.kind === "collection" ? value.items.values : value === klass.instance ? NOTHING : UNKNOWN;

function callValue(callee: Value, call: Call): Values {
  const { language } = call.frame.state;
  switch (callee.kind) {
    case "function":
      return callRoutine(callee, call);
    case "class":
      callee.isUsed = true;
      return language.construct(callee, call);
    case "external":
      return callLibrary(callee.path, call);
    case "namespace":
      return NOTHING;
    default:
      return (
        (callee.kind === "instance" ? callSpecial(callee, language.special.call, call) : undefined) ??
        meaningFor(language.methods, call, "()", callee) ??
        callLogger(call) ??
        callUnread(call, [callee])
      );
  }
}

function takesFewer(callee: Value, { args }: Call): boolean {
  if (callee.kind !== "function" || callee.bound + args.length <= callee.routine.parameters.length) return false;
  const { parameters } = callee.routine.definition;
  const given = args.filter(({ keyword, isSpread }) => keyword === undefined && !isSpread);
  return callee.bound + given.length > parameters.length && !parameters.some(({ gathers }) => gathers);
}

export function callValues(callees: Values, call: Call): Values {
  const results = gather(callees, (callee) => callValue(callee, call));
  // Then the call means another function of that name, whose body is not here.
  const isOther = call.frame.state.isClosing && callees.length > 0 && callees.every((each) => takesFewer(each, call));
  return isOther ? union(results, callUnread(call)) : results;
}

/** Calls each of the project's methods that has this name, for a receiver whose type is not known. */
export function callByName(name: string, call: Call, receiver?: Value): Values {
  const { state } = call.frame;
  return gather([...(state.methods.get(name) ?? [])], (method) => {
    const receivers = receiver ? [receiver] : method.owner ? [method.owner.instance] : UNKNOWN;
    return callValues(bind([callableOf(method)], receivers, call.at, state), call);
  });
}

function hasMember(receiver: Value, name: string, { special }: Language): boolean {
  const klass = classOf(receiver);
  if (!klass) return receiver.kind === "module" || receiver.kind === "namespace" || receiver.kind === "external";
  return [name, ...(special.missingMember ?? [])].some((each) => findMember(lineageOf(klass), each));
}

export function callMethod(receiver: Value, name: string, call: Call): Values {
  const { at, frame } = call;
  const { state } = frame;
  const { language } = state;
  const callMember = (): Values => callValues(state.orUnknown(memberOf([receiver], name, at, frame)), call);
  if (hasMember(receiver, name, language)) return callMember();
  const known =
    callLogger(call) ??
    meaningOf(language.anyMethods, call, name, receiver) ??
    meaningFor(language.methods, call, name, receiver);
  if (known) state.seen.libraryCalls.add(at);
  if (known) return known;
  if (receiver.kind === "collection" && receiver.slots.has(name)) return callMember();
  // The member may yet be assigned, by code that has not run.
  if (classOf(receiver) && !state.isClosing) return NOTHING;
  const mayBeOwn = receiver.kind === "unknown" || receiver.kind === "fromId" || classOf(receiver);
  return union(mayBeOwn ? callByName(name, call) : NOTHING, callUnread(call, [receiver]));
}

export function evaluateCall(expr: ExprOf<"call">, frame: Frame): Values {
  const { state } = frame;
  const { callee } = expr;
  const head: Expr = callee.kind === "member" ? callee.of : callee;
  const targets = state.orUnknown(state.evaluate(head, frame));
  const args = expr.args.map(({ value, key, isSpread, isMutable }) => ({
    values: state.evaluate(value, frame),
    expr: value,
    keyword: key?.kind === "text" ? key.value : undefined,
    isSpread,
    isMutable,
  }));
  const call: Call = { at: expr, args, frame };
  const { name, meanings } = writtenAs(expr, state.language);
  const known = meaningOf(() => meanings, call, name, undefined);
  if (known) return known;
  if (callee.kind !== "member") return callValues(targets, call);
  return gather(targets, (receiver) => callMethod(receiver, callee.name, call));
}
