// What dora's API, Rust's standard library and the usual crates mean. All else is code that was not read.
import { callByName, callLibrary, callValues } from "../analysis/calls";
import { itemsOf, receive } from "../analysis/collections";
import type { Effect } from "../analysis/observations";
import { listOf, put, tupleOf } from "../analysis/slots";
import type { Call, Language, Meaning } from "../analysis/state";
import { noteEffect } from "../analysis/unread";
import {
  type Collection,
  EVENTS,
  gather,
  has,
  NODE,
  NOTHING,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "../analysis/values";
import * as collections from "../meanings/collections";
import * as dora from "../meanings/dora";
import { ENV_FUNCTIONS, readsEnv } from "../meanings/env";
import {
  argument,
  exits,
  givesArgument,
  givesReceiver,
  inspects,
  type Row,
  reads,
  table,
  unwrapsAs,
} from "../meanings/table";
import { startsTask } from "../meanings/tasks";
import { cutsId, respells, splits, stripsId } from "../meanings/texts";

/** `Some(x)`, a tuple struct and a case of an enum all stand for what they hold. */
export function wrapped({ at, args, frame }: Call): Values {
  const items = args.map(({ values }) => values);
  return items.length > 1 ? tupleOf(items, at, frame.state) : (items[0] ?? NOTHING);
}

const wrapsAs =
  (effect: Effect): Meaning<undefined> =>
  (call) => {
    noteEffect(call, effect);
    return effect === "error" ? NOTHING : wrapped(call);
  };

const makesNode: Meaning<undefined> = (call) => {
  const { state } = call.frame;
  state.seen.hasNode = true;
  dora.noteNodeId(call);
  return tupleOf([NODE, EVENTS], call.at, state);
};

const configuresNode: Meaning<undefined> = (call, name) => {
  if (name.endsWith(".node_id")) dora.noteNodeId(call);
  return call.frame.state.external("DoraNode.builder()");
};

const isSequence = ({ kind }: Value): boolean => kind === "collection" || kind === "events";

/** Calls the last argument with each item of a sequence, or with what an option holds. */
function callWithItems(call: Call, receiver: Value): { items: Values; results: Values } {
  const items = isSequence(receiver) ? itemsOf([receiver], call.at, call.frame) : [receiver];
  return { items, results: callValues(argument(call, -1), { ...call, args: [{ values: items }] }) };
}

/** A value, or a closure that gives it. */
const fallback = (call: Call): Values =>
  gather(argument(call, 0), (value) =>
    value.kind === "function" ? callValues([value], { ...call, args: [] }) : [value],
  );

const maps: Meaning = (call, name, receiver) => {
  const { results } = callWithItems(call, receiver);
  const mapped = isSequence(receiver) && name !== "find_map" ? listOf(results, call.at, call.frame.state) : results;
  return union(mapped, call.args.length > 1 ? fallback(call) : NOTHING);
};

const selects: Meaning = (call, name, receiver) => {
  if (!has(argument(call, -1), "function")) return undefined;
  const { items } = callWithItems(call, receiver);
  return name === "find" ? items : /^(filter|\w+_while|inspect)$/.test(name) ? [receiver] : UNKNOWN;
};

/** A trait can give dora's types more methods, and `id.into()` may be one of the project's types. */
const callsTrait: Row = [
  /.*/,
  (call, name, receiver) => (call.frame.state.methods.has(name) ? callByName(name, call, receiver) : undefined),
];

const entry: Meaning<Collection> = (call, _, table) => {
  noteEffect(call, "stores");
  collections.noteChange(call, table);
  put(table, argument(call, 0), NOTHING, call.frame.state);
  return [table];
};

/** `(a, b).race()` and `(a, b).merge()`. */
const races: Meaning<Collection> = ({ at, frame }, _, { items: { values } }) => {
  if (has(values, "event") || has(values, "events")) receive(at, "polls", frame.state);
  return values;
};

const functions = table<undefined>(
  [/.*oraNode\.(init\w*|builder\(\)\.build)/, makesNode],
  [/.*oraNode\.builder(\(\)\.\w+)?/, configuresNode],
  [dora.SENDS, dora.sends],
  ...ENV_FUNCTIONS,
  [/(std\.)?(env\.)?var(_os)?/, readsEnv("givesError")],
  [/(.*\.)?(timeout|timeout_at|select|race)/, dora.limitsWait],
  [/(std\.)?process\.exit|exit/, exits],
  [/Some/, wrapsAs("some")],
  [/(.*\.)?Ok/, wrapsAs("ok")],
  [/Err/, wrapsAs("error")],
  [/(std\.)?(mem\.)?(drop|forget)|register_operator!/, inspects],
  [/(.*\.)?(Either\.\w+|block_on|block_on_stream|pin!|pin_mut!)/, givesArgument],
  [
    /(.*\.)?(DataId|NodeId|String|Box|Arc|Rc|\w*Mutex|RwLock|RefCell|Cell|Cow|Pin)\.(new|from|from_str|try_from|clone|pin|Borrowed|Owned)/,
    givesArgument,
  ],
  [/(.*\.)?(Vec|VecDeque|HashSet|BTreeSet)\.(new|with_capacity|default)/, collections.makesEmptyList],
  [/(.*\.)?(Vec|VecDeque|HashSet|BTreeSet)\.from(_iter)?/, collections.makesList],
  [/(.*\.)?((Hash|BTree|Index)Map|MetadataParameters)\.(new|with_capacity|default)/, collections.makesEmptyTable],
  [/(.*\.)?((Hash|BTree|Index)Map|MetadataParameters)\.from(_iter)?/, collections.makesTable],
  [/(?!.*watch)(.*\.)?((sync_|unbounded_)?channel|(un)?bounded)/, collections.makesChannel],
  [/(.*\.)?spawn\w*/, startsTask],
  [/(debug_)?assert\w*!|json!|serde_json\.to_\w+|(.*\.)?get_\w+_param/, reads],
);

const PIECES = /\[\]|#slice|r?split\w*|trim_\w+/;
const ID_METHODS: Row[] = [
  [/strip_prefix/, stripsId("starts")],
  [/strip_suffix/, stripsId("ends")],
  [PIECES, cutsId],
  callsTrait,
];
/** A case of an enum, or the derived default. */
const VARIANT = /[A-Z]\w*|default/;

export const LIBRARY: Pick<Language, "logs" | "written" | "functions" | "anyMethods" | "methods" | "fields"> = {
  logs: /^(e?print(ln)?|trace|debug|info|warn|error|dbg|log|eyre|anyhow|event)!$|(log|Log|LOG)[\w()]*\.(debug|info|warn|error|trace)$|\.log_(debug|info|warn|error|trace)$|node\.log$|std(err|out)\(\)\.flush$/,
  // The project may have an `impl` for `DoraNode`, or a variable called `env`.
  written: table([/(std\.)?env\.var(_os)?|DoraNode\.init\w*/, (call, path) => callLibrary(path, call)]),
  functions,
  anyMethods: table(
    [dora.SENDS, dora.sends],
    [/\?/, unwrapsAs("returnsError")],
    [/unwrap|expect/, unwrapsAs("unwraps")],
    [/(with_)?context|wrap_err(_with)?|(map|inspect)_err|ok_or(_else)?/, unwrapsAs("keepsError")],
    [
      /cloned?|copied|to_(owned|string|vec)|(try_)?into|as_(str|ref|mut|deref|deref_mut|slice|bytes)|deref|borrow(_mut)?|trim/,
      givesReceiver,
    ],
    [
      /(blocking_)?lock|read|write|take|ok|unwrap_or_default|iter(_mut)?|into_iter|collect|fuse|by_ref|rev|subscribe|flatten/,
      givesReceiver,
    ],
    [/(unwrap_)?or(_else)?/, (call, _, receiver) => union([receiver], fallback(call))],
    [/map|and_then|(filter|flat|find)_map|map_or(_else)?|then|(try_)?for_each/, maps],
    [/filter|find|(take|skip)_while|any|all|position|retain|inspect|is_(some|ok)_and|is_none_or/, selects],
  ),
  methods: {
    node: table(...dora.NODE_METHODS, callsTrait),
    events: table(
      ...dora.EVENTS_METHODS,
      [/take|skip/, collections.copiesItems],
      [/enumerate/, collections.enumerates],
      callsTrait,
    ),
    event: table(...dora.EVENT_METHODS, callsTrait),
    id: table(...ID_METHODS),
    idPart: table([/next|next_back|first|last|nth|get/, cutsId], ...ID_METHODS),
    text: table(
      [/parse/, (_, __, text) => [text]],
      [/to_(ascii_)?uppercase/, respells((text) => text.toUpperCase())],
      [/to_(ascii_)?lowercase/, respells((text) => text.toLowerCase())],
      [/split/, splits],
      [/len|is_empty|chars|bytes|replace|(into|to)_\w+/, reads],
    ),
    collection: table(
      ...collections.METHODS,
      [/push\w*|insert|((try|blocking)_)?send(_async)?|or_insert/, collections.adds],
      [/extend\w*|append/, collections.addsAll],
      [/entry/, entry],
      [/or_default/, (_, __, { items }) => union(items.values, UNKNOWN)],
      [/get(_mut)?/, collections.looksUp],
      [/pop\w*|remove|((try|blocking)_)?recv\w*|next|first|last|front|back|nth|peek/, collections.takesItem],
      [/drain|take|skip|try_iter/, collections.copiesItems],
      [/enumerate/, collections.enumerates],
      [/race|merge/, races],
      [/join|count|timestamp|open_telemetry_context|into_arrow/, reads],
    ),
    class: table([VARIANT, (call, _, klass) => callValues([klass], call)]),
    instance: table([/\(\)/, (call, _, { of }) => callValues([of], call)]),
    unknown: table([/spawn\w*/, startsTask], [/block_on/, givesArgument]),
  },
  fields: {
    event: table(...dora.EVENT_FIELDS),
    collection: table([/parameters/, ({ frame }, _, table) => (table === frame.state.metadata ? [table] : undefined)]),
    class: table([VARIANT, (_, __, { instance }) => [instance]]),
  },
};
