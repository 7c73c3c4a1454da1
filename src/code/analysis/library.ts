// What the functions of the standard libraries do with the values that matter here.
import { isPattern } from "../names";
import { type Argument, type Call, callValues, passArguments } from "./calls";
import { itemsOf, listOf, pairOf, put, putAll } from "./collections";
import { callDoraFunction, receive, SENDS, send } from "./dora";
import { callEnvFunction } from "./env";
import { handOver, methodsOf } from "./hand-over";
import { isLogging } from "./logging";
import { ANY_FIELD, memberOf, setMember } from "./members";
import {
  callableOf,
  dependsOnId,
  FROM_ID,
  gather,
  has,
  NOTHING,
  only,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values";

/** These look at their arguments, and neither keep nor call them. */
const HARMLESS =
  /^(std\.)?(mem\.)?(len|isinstance|issubclass|hasattr|callable|type|id|repr|bool|range|super|min|max|abs|round|sum|any|all|drop|forget|free|strlen|sizeof|assert\w*!?|debug_assert\w*!|Err|\w*(Error|Exception)|runtime_error)$/;
const GIVES_ARGUMENT =
  /^(str|iter|aiter|Some|Ok|(\w+\.)*Either\.\w+|(std\.)?(move|forward|ref|cref|string|string_view|(static|const|reinterpret)_cast)|(rust\.)?(Str|String)|strn?dup|(\w+\.)*(DataId|String|Box|Arc|Rc|\w*Mutex|RwLock|RefCell|Cell|Cow|Pin)\.(new|from|from_str|try_from|clone|pin|Borrowed|Owned)|(\w+\.)*(block_on|block_on_stream|deepcopy|MappingProxyType|pin!|pin_mut!)|copy\.copy|asyncio\.(run|create_task|ensure_future|gather))$/;
const MAKES_LIST =
  /^(list|tuple|set|frozenset|sorted|reversed|(\w+\.)*(deque|\w*Queue|cycle|vector|list|(unordered_)?set|queue)|(\w+\.)*(Vec|VecDeque|HashSet|BTreeSet)\.(new|from|from_iter|with_capacity|default))$/;
const MAKES_TABLE =
  /^(dict|(\w+\.)*(defaultdict|OrderedDict|Counter|SimpleNamespace)|std\.(unordered_)?map|(\w+\.)*(Hash|BTree|Index)Map\.(new|from|from_iter|with_capacity|default))$/;
const MAKES_CHANNEL = /(^|\.)(channel|sync_channel|unbounded_channel|bounded|unbounded)$/;
const WAITS_FOR_A_TIME = /(^|\.)(timeout|timeout_at|wait_for|select|race|create_task|ensure_future)$/;
export const STARTS_TASK =
  /(^|\.)(Thread|Process|Timer|j?thread|async|spawn\w*|pthread_create|start_new_thread|to_thread|submit|run_in_executor|call_soon\w*|call_later)$/;

export function callUnknown({ at, args, frame }: Call, isFromId = false): Values {
  const { effects } = frame.state.seen;
  if (effects.get(at) !== "logs") effects.set(at, "unknown");
  for (const { values, expr } of args) {
    handOver(values, at, frame);
    // A C function may fill the buffer that it is given.
    const variable = frame.state.language === "c" && expr && frame.state.cells.get(expr);
    if (variable && has(values, "text")) frame.state.add(variable, UNKNOWN);
  }
  return isFromId || args.some(({ values }) => dependsOnId(values)) ? FROM_ID : UNKNOWN;
}

const isCallable = ({ kind }: Value): boolean => kind === "function" || kind === "send" || kind === "events";

/** `Thread(target=work, args=(node,))` and its like call the function with the arguments after it. */
export function startTask(call: Call): Values {
  const { args, frame } = call;
  frame.state.seen.startsThread = true;
  const index = args.findIndex(({ values }) => values.some(isCallable));
  if (index < 0) return UNKNOWN;
  const rest = args.slice(index + 1).flatMap((argument): Argument[] => {
    if (argument.keyword === "args" || argument.keyword === "kwargs")
      return [{ ...argument, keyword: undefined, isSpread: true }];
    return [argument];
  });
  const callees = args[index]?.values.filter(isCallable) ?? NOTHING;
  // In C++, the object of a method comes first.
  const method =
    frame.state.language === "c" ? only(callees, "function").find(({ routine }) => routine.owner) : undefined;
  if (method) frame.state.add(method.routine.self, rest.shift()?.values ?? NOTHING);
  return union(callValues(callees, { ...call, args: rest }), UNKNOWN);
}

function partial(call: Call): Values {
  const [first, ...rest] = call.args;
  const count = rest.filter(({ keyword }) => keyword === undefined).length;
  return gather(first?.values ?? UNKNOWN, (callee) => {
    if (callee.kind === "send" && count > 0) return send({ ...call, args: rest }, true);
    if (callee.kind !== "function") return callee.kind === "send" ? [callee] : callUnknown(call);
    passArguments(callee, { ...call, args: rest });
    return [callableOf(callee.routine, callee.bound + count)];
  });
}

function getattr({ at, args, frame }: Call): Values {
  const [objects = NOTHING, names = NOTHING, fallback = NOTHING] = args.map(({ values }) => values);
  const found = gather(frame.state.orUnknown(names), (name) => {
    if (name.kind === "text" && !isPattern(name.text)) return memberOf(objects, name.text, at, frame);
    handOver(
      objects.filter(({ kind }) => kind === "node" || kind === "events"),
      at,
      frame,
    );
    const prefix = name.kind === "text" ? (/^\w*/.exec(name.text)?.[0] ?? "") : "";
    const methods = only(objects, "instance").flatMap(({ of }) => methodsOf(of));
    const fitting = methods.map(({ definition }) => definition.name).filter((each) => each.startsWith(prefix));
    return union(
      gather(fitting, (each) => memberOf(objects, each, at, frame)),
      dependsOnId([name]) ? FROM_ID : UNKNOWN,
    );
  });
  return union(found, fallback);
}

function newTable({ at, args, frame }: Call, path: string): Values {
  const { state, routine } = frame;
  const table = state.collection(at, "table");
  const copied = args[0]?.values.filter(({ kind }) => kind === "environ" || kind === "event") ?? NOTHING;
  if (copied.length > 0) return copied;
  if (path.endsWith("with_capacity")) return [table];
  if (/defaultdict|Counter/.test(path)) {
    state.add(table.keys, UNKNOWN);
    state.add(table.loose, listOf(NOTHING, at, state));
    state.add(table.items, table.loose.values);
    return [table];
  }
  for (const { keyword, values, expr = at } of args) {
    if (keyword === undefined) putAll(table, values, at, frame);
    else put(table, state.text(expr, routine.file, keyword), values, state);
  }
  return [table];
}

function callBuiltIn(path: string, call: Call): Values | undefined {
  const { at, args, frame } = call;
  const { state } = frame;
  const first = args[0]?.values ?? NOTHING;
  const second = args[1]?.values ?? NOTHING;
  const third = args[2]?.values ?? NOTHING;
  switch (path) {
    case "next":
    case "anext":
      return union(itemsOf(first, at, frame), second);
    case "enumerate":
      return listOf(pairOf(UNKNOWN, itemsOf(first, at, frame), at, state), at, state);
    case "zip":
      return args.length === 2
        ? listOf(pairOf(itemsOf(first, at, frame), itemsOf(second, at, frame), at, state), at, state)
        : undefined;
    case "getattr":
      return getattr(call);
    case "setattr":
      for (const name of second) setMember(first, name.kind === "text" ? name.text : ANY_FIELD, third, at, frame);
      return NOTHING;
    case "functools.partial":
      return partial(call);
    case "typing.cast":
      return second;
    case "dataclasses.field":
      return gather(args, ({ keyword, values }) =>
        keyword === "default_factory"
          ? callValues(values, { ...call, args: [] })
          : keyword === "default"
            ? values
            : NOTHING,
      );
    default:
      return undefined;
  }
}

/** A call of something that the project does not define. `path` is its dotted name. */
export function callFunction(path: string, call: Call): Values {
  const { at, args, frame } = call;
  const { state } = frame;
  const known = callDoraFunction(path, call) ?? callEnvFunction(path, call) ?? callBuiltIn(path, call);
  if (known) return known;
  const first = args[0]?.values ?? NOTHING;
  if (SENDS.test(path.slice(path.lastIndexOf(".") + 1))) return send(call, true);
  if (path === "Some" && args.length > 1) {
    const tuple = state.collection(at, "list");
    for (const [index, { values }] of args.entries()) put(tuple, index, values, state);
    return [tuple];
  }
  if (WAITS_FOR_A_TIME.test(path) && args.some(({ values }) => has(values, "event")))
    return receive(at, "polls", state);
  if (GIVES_ARGUMENT.test(path)) return first;
  if (HARMLESS.test(path) || isLogging(path)) return path === "Err" ? NOTHING : UNKNOWN;
  if (MAKES_TABLE.test(path)) return newTable(call, path);
  if (MAKES_LIST.test(path)) {
    const isSize = /Queue$|with_capacity$/.test(path) || args[0]?.keyword !== undefined;
    return listOf(isSize ? NOTHING : itemsOf(first, at, frame), at, state);
  }
  if (MAKES_CHANNEL.test(path)) return pairOf(listOf(NOTHING, at, state), listOf(NOTHING, at, state), at, state);
  if (STARTS_TASK.test(path)) return startTask(call);
  return callUnknown(call);
}
