// Methods of things that the project does not define: texts, collections, options, events.
import { GAP } from "../names";
import { type Call, callValues } from "./calls";
import { isSequence, itemsOf, keysOf, listOf, pairOf, put, putAll, take } from "./collections";
import { callEventsMethod, callNodeMethod, receive, SENDS, send } from "./dora";
import { callEnvironMethod } from "./env";
import { noteIdTest } from "./id-tests";
import { callUnknown, STARTS_TASK, startTask } from "./library";
import { bind, indexOf } from "./members";
import {
  type Collection,
  callableOf,
  FROM_ID,
  gather,
  has,
  ID_PART,
  NOTHING,
  only,
  type Text,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values";

const GIVES_RECEIVER =
  /^(\?|clone|cloned|copied|copy|to_owned|to_string|to_vec|into|try_into|as_(str|ref|mut|deref|deref_mut|slice|bytes)|deref|borrow|borrow_mut|lock|blocking_lock|unwrap|unwrap_or_default|expect|ok|ok_or|ok_or_else|context|with_context|wrap_err|wrap_err_with|map_err|inspect_err|iter|iter_mut|into_iter|__iter__|collect|fuse|by_ref|rev|c_str|data|str|encode|decode|strip|trim|subscribe|flatten)$/;
const OR_ELSE = /^(unwrap_or|unwrap_or_else|or|or_else|value_or)$/;
const MAPS = /^(map|and_then|filter_map|flat_map|find_map|map_or|map_or_else|then|for_each|try_for_each)$/;
const SELECTS =
  /^(filter|find|take_while|skip_while|any|all|position|retain|inspect|is_some_and|is_ok_and|is_none_or)$/;
const ID_PIECES =
  /^(#slice|r?split\w*|r?partition|replace|replacen|remove(prefix|suffix)|strip_(prefix|suffix)|trim_\w+|[lr]strip|substr|lower|casefold|to_(ascii_)?lowercase)$/;
const CHANGES_TEXT = /^(push\w*|append|insert\w*|replace_range|erase|truncate)$/;
const ADDS =
  /^(append|appendleft|add|push\w*|emplace\w*|insert|put|put_nowait|send|(try|blocking)_send|send_async|or_insert\w*)$/;
const TAKES =
  /^(get\w*|at|pop\w*|remove|recv\w*|(try|blocking)_recv|next|first|last|front|back|nth|peek|find|setdefault)$/;

export const givesReceiver = (method: string): boolean => GIVES_RECEIVER.test(method);

/** `option.map(|value| ...)` and `list.iter().any(|item| ...)`. */
function callWithClosure(receiver: Value, name: string, call: Call): Values {
  const { at, args, frame } = call;
  const isMany = isSequence([receiver]);
  const items = isMany ? itemsOf([receiver], at, frame) : [receiver];
  const closures = args.at(-1)?.values ?? NOTHING;
  const results = callValues(closures, { ...call, args: [{ values: items }] });
  if (SELECTS.test(name))
    return name === "find" ? items : /^(filter|\w+_while|inspect)$/.test(name) ? [receiver] : UNKNOWN;
  const fallback = args.length > 1 ? callOrKeep(args[0]?.values ?? NOTHING, call) : NOTHING;
  return union(isMany ? listOf(results, at, frame.state) : results, fallback);
}

function callOrKeep(values: Values, call: Call): Values {
  return gather(values, (value) => (value.kind === "function" ? callValues([value], { ...call, args: [] }) : [value]));
}

function callTextMethod(text: Text, name: string, call: Call): Values {
  const { at, args, frame } = call;
  const respell = (spelling: string): Values => frame.state.text(text.at, text.at.file, spelling, text.depth + 1);
  const [separator] = only(args[0]?.values ?? NOTHING, "text");
  if (name === "parse") return [text];
  if (
    CHANGES_TEXT.test(name) &&
    frame.state.language !== "python" &&
    at.kind === "call" &&
    at.callee.kind === "member"
  ) {
    const variable = frame.state.cells.get(at.callee.of);
    const isAtEnd = /^(push|append)/.test(name);
    const longer = text.text.endsWith(GAP) ? [text] : respell(text.text + GAP);
    if (variable) frame.state.add(variable, isAtEnd ? longer : UNKNOWN);
  }
  if (text.depth > 2) return UNKNOWN;
  if (/^(upper|to_uppercase)$/.test(name)) return respell(text.text.toUpperCase());
  if (/^(lower|to_lowercase)$/.test(name)) return respell(text.text.toLowerCase());
  if (name === "format") return respell(text.text.replace(/\{[^}]*\}/g, GAP));
  if (name === "split" && separator) return listOf(gather(text.text.split(separator.text), respell), at, frame.state);
  return callUnknown(call, text.holdsId);
}

function callIdMethod(id: Value, name: string, call: Call): Values {
  const { at, args, frame } = call;
  const given = args[0]?.values ?? NOTHING;
  if (/^strip_(prefix|suffix)$/.test(name))
    noteIdTest(at, name === "strip_prefix" ? "starts" : "ends", [id], given, frame);
  if (ID_PIECES.test(name) || (id.kind === "idPart" && TAKES.test(name))) return ID_PART;
  return /^(len|size|length|is_empty|empty)$/.test(name) ? UNKNOWN : FROM_ID;
}

function callCollectionMethod(collection: Collection, name: string, call: Call): Values {
  const { at, args, frame } = call;
  const { state } = frame;
  const [first, second] = args.map(({ values }) => values);
  const last = args.at(-1)?.values ?? NOTHING;
  if (ADDS.test(name) || /^(extend\w*|update|setdefault|entry)$/.test(name)) {
    if (!state.seen.effects.has(at)) state.seen.effects.set(at, "stores");
    if (name === "entry") put(collection, first, NOTHING, state);
    else if (/^(extend|update)/.test(name)) putAll(collection, first ?? NOTHING, at, frame);
    else if (collection.isTable && second) put(collection, first, second, state);
    else put(collection, undefined, name === "insert" ? last : (first ?? NOTHING), state);
    return name === "setdefault" || name.startsWith("or_")
      ? collection.items.values
      : name === "entry"
        ? [collection]
        : UNKNOWN;
  }
  if (TAKES.test(name)) {
    const isKeyed = collection.isTable || /^(get|get_mut|at|find)$/.test(name);
    const items = take(collection, isKeyed && args[0]?.keyword === undefined ? first : undefined, at, frame);
    if (name === "find" && state.language === "c") return pairOf(keysOf(collection), items, at, state);
    return union(items, collection.isTable ? (second ?? NOTHING) : NOTHING);
  }
  if (name === "race" || name === "merge") {
    const all = collection.items.values;
    if (has(all, "event") || has(all, "events")) receive(at, "polls", state);
    return all;
  }
  if (name === "items") return listOf(pairOf(collection.keys.values, collection.items.values, at, state), at, state);
  if (name === "keys") return listOf(keysOf(collection), at, state);
  if (/^(into_)?values/.test(name)) return listOf(collection.items.values, at, state);
  if (name === "enumerate") return listOf(pairOf(UNKNOWN, itemsOf([collection], at, frame), at, state), at, state);
  if (/^(#slice|drain|take|skip|try_iter)$/.test(name)) return listOf(collection.items.values, at, state);
  if (/^(len|size|is_empty|empty|clear|qsize|full|task_done|c?end|sort|discard)$/.test(name)) return UNKNOWN;
  return callUnknown(call);
}

/** The type of the receiver is not known, so any method of that name in the project may be meant. */
function callByName(receiver: Value, name: string, call: Call): Values {
  const { state } = call.frame;
  if (STARTS_TASK.test(name)) return startTask(call);
  if (/^(block_on|run_until_complete)$/.test(name)) return call.args[0]?.values ?? UNKNOWN;
  const methods = [...(state.methods.get(name) ?? [])];
  if (SENDS.test(name)) return send(call, true);
  const bound = gather(methods, (method) =>
    bind([callableOf(method)], [method.owner?.instance ?? receiver], call.at, state),
  );
  const results = callValues(bound, call);
  if (methods.length > 0 && state.language !== "python" && !/^(send|push|get|insert|new)$/.test(name))
    return union(results, UNKNOWN);
  return union(results, callUnknown(call, receiver.kind === "fromId"));
}

export function callLibraryMethod(receiver: Value, name: string, call: Call): Values {
  const { at, args, frame } = call;
  const first = args[0]?.values ?? NOTHING;
  const isPointer = frame.state.language === "c" && /^(get|value)$/.test(name) && args.length === 0;
  const isOption = frame.state.language === "rust" && /^(take|read|write)$/.test(name) && args.length === 0;
  if (receiver.kind === "environ") return callEnvironMethod(name, call);
  if (givesReceiver(name) || isPointer || isOption) return [receiver];
  if (OR_ELSE.test(name)) return union([receiver], callOrKeep(first, call));
  if ((MAPS.test(name) || SELECTS.test(name)) && frame.state.language === "rust" && args.length > 0)
    return callWithClosure(receiver, name, call);
  if (frame.state.language === "rust" && /^(node|events|id|event)$/.test(receiver.kind)) {
    // A trait can give dora's types more methods, and `id.into()` may be one of the project's types.
    const added = [...(frame.state.methods.get(name) ?? [])].filter(
      ({ owner }) => receiver.kind === "id" || !owner?.isUsed,
    );
    const bound = bind(
      added.map((method) => callableOf(method)),
      [receiver],
      at,
      frame.state,
    );
    if (bound.length > 0 && !/^(send_output|recv|next|len)/.test(name)) return callValues(bound, call);
  }
  switch (receiver.kind) {
    case "node":
    case "send":
      return callNodeMethod(name, call);
    case "events":
      return /^(take|enumerate)$/.test(name)
        ? callCollectionMethod(asList(receiver, call), name, call)
        : callEventsMethod(name, call);
    case "event":
      if (/^(now_or_never|race|timeout)$/.test(name)) return receive(at, "polls", frame.state);
      if (/^(get|pop)$/.test(name)) return indexOf([receiver], first, at, frame);
      return /^(inner|is_dora)$/.test(name) ? UNKNOWN : union(callByName(receiver, name, call), FROM_ID);
    case "eventType":
      return [receiver];
    case "id":
    case "idPart":
      return callIdMethod(receiver, name, call);
    case "text":
      return callTextMethod(receiver, name, call);
    case "collection":
      return callCollectionMethod(receiver, name, call);
    case "prose":
      return has(first, "id") ? FROM_ID : UNKNOWN;
    default:
      return callByName(receiver, name, call);
  }
}

function asList(events: Value, { at, frame }: Call): Collection {
  const list = frame.state.collection(at, "list");
  putAll(list, [events], at, frame);
  return list;
}
