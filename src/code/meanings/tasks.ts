// Threads and tasks.
import { callValues } from "../analysis/calls";
import type { Argument, Meaning } from "../analysis/state";
import { callUnread } from "../analysis/unread";
import { has, NOTHING, only, UNKNOWN, union, type Value } from "../analysis/values";

const isCallable = ({ kind }: Value): boolean => kind === "function" || kind === "send" || kind === "events";

/** `Thread(target=work, args=(node,))` and its like call the function with the arguments after it. */
export const startsTask: Meaning<unknown> = (call) => {
  const { args, frame } = call;
  const { state } = frame;
  state.seen.needNotWait = true;
  const isTarget = ({ values, keyword }: Argument): boolean =>
    keyword === "target" || (values.some(isCallable) && !has(values, "node"));
  const index = args.findIndex(isTarget);
  const callees = args[index]?.values ?? NOTHING;
  // The target may have no value yet.
  if (!callees.some(isCallable)) return state.isClosing ? callUnread(call) : NOTHING;
  const isPacked = ({ keyword }: Argument): boolean => keyword === "args" || keyword === "kwargs";
  const rest = [
    ...args.slice(index + 1).filter((each) => !isPacked(each)),
    ...args.filter(isPacked).map((each) => ({ ...each, keyword: undefined, isSpread: true })),
  ];
  // Where no parameter takes the object of a method, it is the first argument.
  const method = state.language.special.self && only(callees, "function").find(({ routine }) => routine.owner);
  if (method) state.add(method.routine.self, rest.shift()?.values ?? NOTHING);
  state.seen.effects.set(call.at, "unknown");
  return union(callValues(callees, { ...call, args: rest }), UNKNOWN);
};
