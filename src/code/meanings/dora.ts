// dora's node and operator interfaces: the parts that are alike in all languages.
import { receive } from "../analysis/collections";
import { memberOf } from "../analysis/members";
import { DATA, ENVELOPE, NONE, noteName } from "../analysis/observations";
import { listOf } from "../analysis/slots";
import type { Call, Meaning } from "../analysis/state";
import { openOutputs } from "../analysis/unread";
import {
  EVENT,
  EVENT_TYPE,
  EVENTS,
  FROM_ID,
  gather,
  has,
  ID,
  NODE,
  NOTHING,
  SEND,
  UNKNOWN,
  union,
  type Values,
} from "../analysis/values";
import { argument, gives, inspects, type Row, reads } from "./table";

export const SENDS =
  /(.*\.)?(dora_)?send_((typed_|arrow_|operator_)?output\w*|(arrow_)?service_(request|response)|stream_chunk)/;
export const POLLS =
  /try_recv|recv_(async_)?timeout|next_event_timeout|try_next_event|drained_events_next|now_or_never/;
const WAITS = /next|__next__|recv|recv_async|(dora_)?next_event/;
/** The methods of a node that neither send nor receive. */
const QUERIES =
  /id|dataflow_(id|descriptor)|node_config|is_(empty|restart)|restart_count|timestamp|close_outputs|log\w*|allocate_data_sample|\w+_(memory|tensor)_pool|extension_\w+/;

function nameArgument({ args }: Call, position: number): Values {
  const positions = args.filter(({ keyword }) => keyword === undefined);
  const given = args.find(({ keyword }) => keyword === "output_id") ?? positions[position];
  if (!given) return UNKNOWN;
  if (!given.isSpread) return given.values;
  return gather(given.values, (list) =>
    list.kind === "collection"
      ? union(list.slots.get(list.isTable ? "output_id" : 0)?.values ?? NOTHING, list.loose.values)
      : UNKNOWN,
  );
}

/** The output's name is the argument at `position`. */
export function send(call: Call, position: number): Values {
  const { at, frame } = call;
  const { state, routine } = frame;
  const names = state.orUnknown(nameArgument(call, position));
  state.seen.sends.set(at, names);
  for (const value of names) {
    if (value.kind === "text") noteName(state.seen.outputs, value);
    else if (value.kind === "id") state.seen.echo ??= routine.file.span(at.start, at.end);
    else openOutputs("the name of an output is computed", at, frame);
  }
  return UNKNOWN;
}

/** The node may come first, when a method is called through its class. */
export const sends: Meaning<unknown> = (call) => send(call, has(argument(call, 0), "node") ? 1 : 0);

export const polls: Meaning<unknown> = ({ at, frame }) => receive(at, "polls", frame.state);
export const waits: Meaning<unknown> = ({ at, frame }) => receive(at, "waits", frame.state);
const waitsUnlessTimed: Meaning<unknown> = (call, ...rest) => (call.args.length > 0 ? polls : waits)(call, ...rest);

/** A stream that also gives what does not come from an input, or that gives up after a time. */
export const merges: Meaning<unknown> = ({ at, frame }) => {
  receive(at, "polls", frame.state);
  return EVENTS;
};

/** A function that stops waiting for the event in its arguments. */
export const limitsWait: Meaning<unknown> = (call, ...rest) =>
  call.args.some(({ values }) => has(values, "event")) ? polls(call, ...rest) : undefined;

export const peeks: Meaning<unknown> = ({ frame }) => {
  frame.state.seen.needNotWait = true;
  return UNKNOWN;
};

/** A node that is started by hand names itself when it connects. */
export function noteNodeId({ args, frame }: Call): void {
  const given = args.find(({ keyword = "node_id" }) => keyword === "node_id");
  for (const value of given?.values ?? NOTHING) if (value.kind === "text") frame.state.seen.nodeIds.add(value.text);
}

/** One object that both sends and receives. */
export const makesNode: Meaning<unknown> = (call) => {
  call.frame.state.seen.hasNode = true;
  noteNodeId(call);
  return union(NODE, EVENTS);
};

/** Where one object is both the node and its events, the other value gives the result. */
const ignores = gives(NOTHING);

export const NODE_METHODS: Row[] = [
  [/send/, (call) => (call.frame.state.source.isOperator ? send(call, 0) : undefined)],
  [QUERIES, inspects],
  [POLLS, ignores],
  [WAITS, ignores],
  [/drain|merge_external_events/, ignores],
];
export const NODE_FIELDS: Row[] = [
  [SENDS, gives(SEND)],
  [/events/, ignores],
  [WAITS, ignores],
];

export const EVENTS_METHODS: Row[] = [
  [POLLS, polls],
  [WAITS, waitsUnlessTimed],
  [/\(\)/, waitsUnlessTimed],
  [/drain/, ({ at, frame: { state } }) => listOf(receive(at, "polls", state), at, state)],
  [/(merge|timeout|chain|select)\w*/, merges],
  [/is_empty/, peeks],
  [QUERIES, inspects],
  [/send\w*/, ignores],
];
export const EVENTS_FIELDS: Row[] = [
  [SENDS, ignores],
  [/events/, gives(EVENTS)],
  [WAITS, gives(EVENTS)],
  [POLLS, merges],
];

export const eventField =
  (values: Values, carries: number): Meaning<unknown> =>
  ({ at, frame: { state } }) => {
    state.seen.eventFields.set(at, Math.max(carries, state.seen.eventFields.get(at) ?? NONE));
    return values;
  };

export const EVENT_FIELDS: Row[] = [
  [/id/, eventField(ID, ENVELOPE)],
  [/type|kind/, eventField(EVENT_TYPE, NONE)],
  [/input|event/, eventField(EVENT, ENVELOPE)],
  [/metadata/, (call, ...rest) => eventField([call.frame.state.metadata], ENVELOPE)(call, ...rest)],
  [/error|stop|input_closed/, eventField(UNKNOWN, NONE)],
  [/.*/, eventField(UNKNOWN, DATA)],
];

/** `event[key]`. A key that is not known may be the id, or the data. */
const eventItem: Meaning = (call, name, event) =>
  gather(call.frame.state.orUnknown(argument(call, 0)), (key) =>
    key.kind === "text"
      ? memberOf([event], key.text, call.at, call.frame)
      : (eventField(FROM_ID, DATA)(call, name, event) ?? FROM_ID),
  );

export const EVENT_METHODS: Row[] = [
  [/\[\]|get|pop/, eventItem],
  [/now_or_never|race|timeout/, polls],
  [/is_dora|keys|in/, inspects],
  [/inner/, reads],
];
