// What dora's C and C++ APIs and the standard libraries mean. All else is code that was not read.
import { findMember, lineageOf, routinesIn } from "../analysis/classes";
import { DATA, ENVELOPE, NONE } from "../analysis/observations";
import { keysOf, tupleOf } from "../analysis/slots";
import type { Language, Meaning } from "../analysis/state";
import {
  type Collection,
  cellIn,
  EVENT_TYPE,
  ID,
  NOTHING,
  type Routine,
  SEND,
  UNKNOWN,
  union,
} from "../analysis/values";
import * as collections from "../meanings/collections";
import * as dora from "../meanings/dora";
import { ENV_FUNCTIONS } from "../meanings/env";
import {
  argument,
  exits,
  gives,
  givesArgument,
  givesReceiver,
  inspects,
  type Row,
  reads,
  table,
} from "../meanings/table";
import { startsTask } from "../meanings/tasks";
import { cutsId } from "../meanings/texts";

/** The node, or an operator's sender, comes before the name. */
const sendsAfterNode: Meaning<unknown> = (call) => dora.send(call, 1);

/** C++ lets the project overload the name of dora's function, so a call may mean either. */
const maySend: Meaning<undefined> = (call) => {
  const isForDora = argument(call, 0).some(({ kind }) => kind === "node" || kind === "send") && call.args.length > 2;
  if (isForDora && argument(call, 1).some(({ kind }) => kind === "text")) dora.send(call, 1);
  return undefined;
};

/** A prototype, as its name and its parameters' types. If only other functions of that name have a body, a call may mean any code. */
const declares: Meaning<undefined> = ({ args, frame: { state, inClass } }) => {
  const [name = "", ...types] = args.map(({ expr }) => (expr?.kind === "text" ? expr.value : ""));
  const namesakes = routinesIn(inClass ? findMember(lineageOf(inClass), name) : state.globals.get(name)?.values);
  const isBody = ({ owner, definition }: Routine): boolean =>
    owner === inClass && definition.parameters.map(({ type }) => type).join() === types.join();
  if (state.isClosing && namesakes.length > 0 && !namesakes.some(isBody))
    state.add(cellIn(inClass?.members ?? state.globals, name), UNKNOWN);
  return NOTHING;
};

/** `find` gives an iterator, which points at a pair. */
const finds: Meaning<Collection> = (call, name, table) =>
  tupleOf([keysOf(table), collections.looksUp(call, name, table) ?? NOTHING], call.at, call.frame.state);

const functions = table<undefined>(
  [/init_dora_(node|context)\w*/, dora.makesNode],
  [dora.SENDS, sendsAfterNode],
  [dora.POLLS, dora.polls],
  [/\w*next_event/, dora.waits],
  [/events_is_empty/, dora.peeks],
  [/drain_events|dora_events_into_combined/, dora.merges],
  [/(read_dora_)?event_type/, dora.eventField(EVENT_TYPE, NONE)],
  [/dora_read_input_id/, dora.eventField(ID, ENVELOPE)],
  [/dora_read_data/, dora.eventField(UNKNOWN, DATA)],
  [/event_as_(arrow_)?input\w*|downcast_dora/, givesArgument],
  [/(read|free)_dora_\w+|dora_(free|read|log)\w*|event_as_\w+|close_outputs|log_message/, inspects],
  [/node_config_json|dataflow_descriptor_json|drained_events_len|(std\.)?(free|strlen|sizeof|assert)/, inspects],
  ...ENV_FUNCTIONS,
  [/(std\.)?(exit|_Exit|quick_exit)/, exits],
  [
    /(std\.)?(move|forward|c?ref|string(_view)?|(static|const|reinterpret)_cast)|(rust\.)?(Str|String)|strn?dup/,
    givesArgument,
  ],
  [/std\.(unordered_)?map/, collections.makesTable],
  [
    /(std\.)?(vector|list|deque|queue|(unordered_)?set)/,
    (call, ...rest) => (call.args.length < 2 ? collections.makesList(call, ...rest) : undefined),
  ],
  [/(std\.)?(j?thread|async)|pthread_create/, startsTask],
  [/(std\.)?(min|max|abs|to_string|sto[a-z]+|ato[if]|\w+_error)/, reads],
);

const ID_METHODS: Row[] = [
  [/\[\]|substr/, cutsId],
  [/size|length|empty/, inspects],
];

export const LIBRARY: Pick<Language, "logs" | "written" | "functions" | "anyMethods" | "methods" | "fields"> = {
  logs: /^(std\.)?(print|f?printf|f?puts|fflush|perror|(LOG|ROS|RCLCPP|SPDLOG)_[A-Z_]+)$|(log|Log|LOG)[\w()]*\.(debug|info|warn|warning|error|critical|trace)$/,
  written: table([dora.SENDS, maySend], [/#prototype/, declares]),
  functions,
  anyMethods: table(
    [dora.SENDS, dora.sends],
    [/c_str|data|str|get|value|lock/, givesReceiver],
    [/value_or/, (call, _, receiver) => union([receiver], argument(call, 0))],
  ),
  methods: {
    node: table(...dora.NODE_METHODS),
    send: table([/\(\)/, sendsAfterNode], ...dora.NODE_METHODS),
    events: table(...dora.EVENTS_METHODS),
    event: table(...dora.EVENT_METHODS),
    id: table(...ID_METHODS),
    idPart: table(...ID_METHODS),
    text: table([/size|length|empty|substr|r?find/, reads]),
    collection: table(
      ...collections.METHODS,
      [/push\w*|insert(_or_assign)?/, collections.adds],
      // In a list, `emplace` runs a constructor that is not known.
      [/(try_)?emplace/, (call, name, table) => (table.isTable ? collections.adds(call, name, table) : undefined)],
      [/at/, collections.looksUp],
      [/find/, finds],
      [/pop\w*|front|back|top/, collections.takesItem],
      [/c?end|reserve/, inspects],
    ),
  },
  fields: {
    node: table(...dora.NODE_FIELDS),
    send: table([/.*/, gives(SEND)]),
    events: table(...dora.EVENTS_FIELDS),
    event: table(...dora.EVENT_FIELDS),
    text: table([/ptr/, (_, __, text) => [text]]),
    id: table([/ptr/, gives(ID)], [/len/, inspects]),
    collection: table([/first|second/, (_, name, { slots }) => slots.get(name === "first" ? 0 : 1)?.values]),
    class: table([/[A-Z]\w*/, (_, __, { instance }) => [instance]]),
  },
};
