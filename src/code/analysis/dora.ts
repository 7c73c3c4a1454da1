// dora's node and operator interfaces, in each language.
import type { Expr } from "../syntax";
import type { Call } from "./calls";
import { listOf, pairOf } from "./collections";
import { type Frame, noteName, placeOf, type State } from "./state";
import {
  EVENT,
  EVENT_TYPE,
  EVENTS,
  gather,
  has,
  ID,
  NODE,
  NOTHING,
  SEND,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values";

export const SENDS =
  /^(dora_)?send_((typed_|arrow_|operator_)?output\w*|(arrow_)?service_(request|response)|stream_chunk)$/;
const POLLS = /^(try_recv|recv_(async_)?timeout|next_event_timeout|try_next_event|drained_events_next|now_or_never)$/;
const WAITS = /^(next|__next__|recv|recv_async|(dora_)?next_event)$/;
/** The C and C++ functions that neither send nor give an event. */
const OTHER_FUNCTIONS =
  /^((read|free)_dora_\w+|dora_(free|read|log)\w*|event_as_\w+|events_is_empty|close_outputs|log_message|node_config_json|dataflow_descriptor_json|drained_events_len)$/;

export function receive(at: Expr, how: "waits" | "polls", state: State): Values {
  state.seen.receives.set(at, how);
  return EVENT;
}

export function openOutputs(reason: string, at: Expr, { state, routine }: Frame): void {
  state.seen.openOutputs ??= `${reason} (${placeOf(routine.file, at)})`;
}

export function openInputs(reason: string, at: Expr, { state, routine }: Frame): void {
  state.seen.openInputs ??= `${reason} (${placeOf(routine.file, at)})`;
}

/** The argument that names the output. In C the node comes before it. */
function nameArgument({ args, frame }: Call, isMethod: boolean): Values {
  const positions = args.filter(({ keyword }) => keyword === undefined);
  const hasNodeFirst = !isMethod && (frame.state.language === "c" || has(positions[0]?.values ?? NOTHING, "node"));
  const argument = args.find(({ keyword }) => keyword === "output_id") ?? positions[hasNodeFirst ? 1 : 0];
  if (!argument) return UNKNOWN;
  if (!argument.isSpread) return argument.values;
  return gather(argument.values, (list) =>
    list.kind === "collection"
      ? union(list.slots.get(list.isTable ? "output_id" : 0)?.values ?? NOTHING, list.loose.values)
      : UNKNOWN,
  );
}

/** With `isSure` false, the callee may be the project's own function of the same name. */
export function send(call: Call, isMethod: boolean, isSure = true): Values {
  const { at, frame } = call;
  const { state, routine } = frame;
  if (isSure) state.seen.sends.add(at);
  for (const value of state.orUnknown(nameArgument(call, isMethod))) {
    if (value.kind === "text") noteName(state.seen.outputs, value.text, value.at);
    else if (value.kind === "id") state.seen.echo ??= routine.file.span(at.start, at.end);
    else if (isSure && value.kind !== "prose") openOutputs("the name of an output is computed", at, frame);
  }
  return UNKNOWN;
}

export const isPythonNode = (value: Value): boolean =>
  value.kind === "external" && /^a?dora\.(dora\.)?Node$/.test(value.path);

export function newNode(state: State): Values {
  state.seen.hasNode = true;
  return union(NODE, EVENTS);
}

/** A call of a library's function, if it is dora's. */
export function callDoraFunction(path: string, call: Call): Values | undefined {
  const { at, args, frame } = call;
  const { state } = frame;
  const name = path.slice(path.lastIndexOf(".") + 1);
  if (state.language === "python") return isPythonNode({ kind: "external", path }) ? newNode(state) : undefined;
  if (/oraNode\.builder($|\(\)\.(?!build$))/.test(path)) return state.external("DoraNode.builder()");
  if (/oraNode\.(init\w*|builder\(\)\.build)$/.test(path)) {
    state.seen.hasNode = true;
    return pairOf(NODE, EVENTS, at, state);
  }
  if (SENDS.test(name)) return send(call, false);
  if (state.language !== "c") return undefined;
  if (/^init_dora_(node|context)/.test(name)) return newNode(state);
  if (POLLS.test(name) || /^recv_(service|action)_/.test(name)) return receive(at, "polls", state);
  if (/next_event$/.test(name)) return receive(at, "waits", state);
  if (/^(drain_events|dora_events_into_combined)$/.test(name)) {
    receive(at, "polls", state);
    return EVENTS;
  }
  if (/^(read_dora_)?event_type$/.test(name)) return EVENT_TYPE;
  if (name === "dora_read_input_id") return ID;
  if (/^(event_as_(arrow_)?input\w*|downcast_dora)$/.test(name)) return args[0]?.values ?? UNKNOWN;
  return OTHER_FUNCTIONS.test(name) ? UNKNOWN : undefined;
}

export function memberOfNode(value: Value, name: string): Values {
  if (SENDS.test(name)) return value.kind === "node" ? SEND : NOTHING;
  if (name === "events" || WAITS.test(name)) return value.kind === "events" ? EVENTS : NOTHING;
  return UNKNOWN;
}

export function memberOfEvent(name: string): Values {
  if (name === "id") return ID;
  if (name === "type" || name === "kind") return EVENT_TYPE;
  return name === "input" || name === "event" ? EVENT : UNKNOWN;
}

/** A method of the node, or of an operator's sender. */
export function callNodeMethod(name: string, call: Call): Values {
  const { at, frame } = call;
  if (SENDS.test(name) || (name === "send" && frame.state.source.isOperator)) return send(call, true);
  if (/^(send|call$)/.test(name)) {
    frame.state.seen.handsOverNode = true;
    openOutputs(`it calls \`${name}\`, which is not known`, at, frame);
  }
  // In Python the node is the event stream too, which answers for itself.
  return POLLS.test(name) || WAITS.test(name) || name === "drain" ? NOTHING : UNKNOWN;
}

export function callEventsMethod(name: string, { at, args, frame }: Call): Values {
  const { state } = frame;
  if (POLLS.test(name)) return receive(at, "polls", state);
  if (WAITS.test(name)) return receive(at, args.length > 0 ? "polls" : "waits", state);
  if (name === "drain") return listOf(receive(at, "polls", state), at, state);
  if (/^recv_(service|action)_/.test(name)) {
    openInputs(`it waits with \`${name}\`, which takes any input`, at, frame);
    return receive(at, "polls", state);
  }
  if (!/^(merge|timeout|chain|zip|select)/.test(name)) return UNKNOWN;
  receive(at, "polls", state);
  return EVENTS;
}
