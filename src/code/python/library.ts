// What dora's API, Python's built-ins and the usual libraries mean. All else is code that was not read.
import { callMethod, callValues } from "../analysis/calls";
import { ANY_FIELD, allMembersOf, findMember, lineageOf } from "../analysis/classes";
import { itemsOf } from "../analysis/collections";
import { noteIdTest } from "../analysis/id-tests";
import { memberOf, setMember } from "../analysis/members";
import { bind, passArguments } from "../analysis/routines";
import { topLevelOf } from "../analysis/scopes";
import { listOf, tupleOf } from "../analysis/slots";
import type { Language, Meaning } from "../analysis/state";
import { callReader, callUnread, computedFrom, exposeVariables, handOver, noteEffect } from "../analysis/unread";
import { callableOf, ENVIRON, gather, has, NOTHING, UNKNOWN, union, type Value } from "../analysis/values";
import * as collections from "../meanings/collections";
import * as dora from "../meanings/dora";
import { ENV_FUNCTIONS, readsEnv, setsEnv } from "../meanings/env";
import { argument, exits, givesArgument, givesReceiver, inspects, type Row, reads, table } from "../meanings/table";
import { startsTask } from "../meanings/tasks";
import { cutsId, respells, splits } from "../meanings/texts";
import { fits, GAP, isPattern } from "../names";
import { moduleMember } from "./modules";

/** Bases that add no members and call none. */
export const PLAIN_BASE =
  /(^|\.)(object|str|ABC(Meta)?|\w*Enum|Generic|Protocol|NamedTuple|TypedDict|\w*Error|Exception)$/;
const TASKS =
  /(.*\.)?(Thread|Process|Timer|spawn\w*|start_new_thread|to_thread|submit|run_in_executor|call_soon\w*|call_later)/;

const partial: Meaning<undefined> = (call) => {
  const rest = { ...call, args: call.args.slice(1) };
  const count = rest.args.filter(({ keyword }) => keyword === undefined).length;
  return gather(argument(call, 0), (callee) => {
    const namesOutput = count > 0 || rest.args.some(({ keyword }) => keyword === "output_id");
    if (callee.kind === "send")
      return namesOutput ? dora.send(rest, 0) : union([callee], rest.args.length > 0 ? UNKNOWN : NOTHING);
    if (callee.kind !== "function") return callUnread(call);
    passArguments(callee, rest);
    return [callableOf(callee.routine, callee.bound + count)];
  });
};

const getattr: Meaning<undefined> = (call) => {
  const { at, frame } = call;
  const [objects, names] = [argument(call, 0), frame.state.orUnknown(argument(call, 1))];
  noteIdTest(at, "equals", names, UNKNOWN, frame);
  const membersOf = (object: Value, pattern: string) => {
    if (object.kind !== "instance") handOver(object.kind === "class" ? allMembersOf(object) : [object], at, frame);
    const all =
      object.kind === "instance" ? [...lineageOf(object.of)].flatMap(({ members }) => [...members.keys()]) : [];
    return gather(all, (name) => (fits(pattern, name) ? memberOf([object], name, at, frame) : NOTHING));
  };
  const found = gather(names, (name) => {
    if (name.kind === "text" && !isPattern(name.text)) return memberOf(objects, name.text, at, frame);
    return union(
      computedFrom([name]),
      ...objects.map((each) => membersOf(each, name.kind === "text" ? name.text : GAP)),
    );
  });
  return union(found, argument(call, 2));
};

const setattr: Meaning<undefined> = (call) => {
  noteEffect(call, "stores");
  for (const name of call.frame.state.orUnknown(argument(call, 1))) {
    const field = name.kind === "text" && !isPattern(name.text) ? name.text : ANY_FIELD;
    setMember(argument(call, 0), field, argument(call, 2), call.at, call.frame);
  }
  return NOTHING;
};

/** `globals()`, `eval` and their like reach every variable in sight, by names that we cannot follow. */
const reachesVariables: Meaning<undefined> = (call) => {
  const { at, frame } = call;
  const scopes = [frame.scope, topLevelOf(frame.routine.file, frame.state).scope];
  for (const { variables } of scopes) handOver(exposeVariables(variables.values(), at, frame), at, frame);
  return callUnread(call);
};

/** A module that is not known may import any of the project's, and change it. */
const loadsCode: Meaning<undefined> = ({ at, frame }) => {
  const { seen, source, topLevels } = frame.state;
  seen.setsAnyEnv = true;
  for (const file of source.libraries) exposeVariables(topLevels.get(file)?.scope.variables.values() ?? [], at, frame);
  return undefined;
};

const field: Meaning<undefined> = (call) =>
  gather(call.args, ({ keyword, values }) =>
    keyword === "default_factory"
      ? callValues(values, { ...call, args: [] })
      : keyword === "default"
        ? values
        : NOTHING,
  );

/** Any key is in such a table. */
const defaultTable: Meaning<undefined> = (call) => {
  const { state } = call.frame;
  const made = state.collection(call.at, "table");
  state.add(made.keys, UNKNOWN);
  state.add(made.loose, callValues(argument(call, 0), { ...call, args: [] }));
  state.add(made.items, made.loose.values);
  return call.args.length > 1 ? callUnread(call) : [made];
};

const zip: Meaning<undefined> = ({ at, args, frame }) => {
  const sequences = args.filter(({ keyword }) => keyword === undefined);
  if (sequences.some(({ isSpread }) => isSpread)) return undefined;
  return listOf(
    tupleOf(
      sequences.map(({ values }) => itemsOf(values, at, frame)),
      at,
      frame.state,
    ),
    at,
    frame.state,
  );
};

const callSuper: Meaning<undefined> = (call, written) => {
  const { at, frame } = call;
  const { owner, self } = frame.routine;
  const name = written.slice("super().".length);
  const found = owner && findMember([...lineageOf(owner)].slice(1), name);
  if (found) return callValues(bind(found, self.values, at, frame.state), call);
  // A library's base class calls back the object's methods in any case.
  return gather(UNKNOWN, (base) => callMethod(base, name, call));
};

/** Code that gives an event another id is not followed. */
const setsEventItem: Meaning = (call) => {
  const isOtherKey = argument(call, 0).every((key) => key.kind === "text" && key.text !== "id");
  return isOtherKey ? callReader(call, "stores") : undefined;
};

const functions = table<undefined>(
  [/a?dora\.(dora\.)?Node/, dora.makesNode],
  [dora.SENDS, dora.sends],
  ...ENV_FUNCTIONS,
  [/(.*\.)?(timeout|wait_for|create_task|ensure_future)/, dora.limitsWait],
  [/(sys\.|os\._)?exit|quit|SystemExit|os\.(abort|exec[lv]\w*)|typing\.assert_never/, exits],
  [/isinstance|issubclass|callable|type|id|range|super/, inspects],
  [
    /str/,
    (call, ...rest) =>
      has(argument(call, 0), "event") || has(argument(call, 0), "instance") ? reads(call, ...rest) : undefined,
  ],
  [/str|a?iter|copy\.(deep)?copy|types\.MappingProxyType|asyncio\.(run|create_task|ensure_future)/, givesArgument],
  [/typing\.cast/, (call) => argument(call, 1)],
  [/a?next/, (call) => union(itemsOf(argument(call, 0), call.at, call.frame), argument(call, 1))],
  [
    /enumerate/,
    (call, name) => gather(argument(call, 0), (each) => collections.enumerates(call, name, each) ?? NOTHING),
  ],
  [/zip/, zip],
  [/getattr/, getattr],
  [/setattr/, setattr],
  [/importlib\.import_module|__import__|runpy\.\w+|exec/, loadsCode],
  [/globals|locals|eval|exec/, reachesVariables],
  [/vars/, (call, name) => (call.args.length === 0 ? reachesVariables(call, name, undefined) : undefined)],
  [/functools\.partial/, partial],
  [/dataclasses\.field/, field],
  [/(queue|asyncio|multiprocessing)\.\w*Queue/, collections.makesEmptyList],
  [/list|tuple|set|frozenset|sorted|reversed|collections\.deque|itertools\.cycle/, collections.makesList],
  [/collections\.defaultdict/, defaultTable],
  [/dict|collections\.OrderedDict|types\.SimpleNamespace/, collections.makesTable],
  [TASKS, startsTask],
  [
    /hasattr|len|repr|bool|int|float|bytes|format|hash|min|max|abs|round|sum|any|all|(.*\.)?\w*(Error|Exception)/,
    reads,
  ],
  [
    /(numpy|pyarrow|math|time|re|os\.path|textwrap|struct|hashlib)\..+|(json|yaml)\.(safe_)?(dumps|loads?)|dataclasses\.asdict/,
    reads,
  ],
);

/** `__dict__` lets code read and write any member. */
const allMembers: Row = [/__dict__/, (call, _, object) => callUnread(call, [object])];
const PIECES = /\[\]|#slice|r?split|r?partition|remove(prefix|suffix)|[lr]?strip/;

export const LIBRARY: Pick<Language, "logs" | "written" | "functions" | "anyMethods" | "methods" | "fields"> = {
  logs: /^(p?print|pprint\.pprint|rich\.print|_?log|dprint)$|(log|Log|LOG|warnings)[\w()]*\.(debug|info|warn|warning|error|exception|critical|trace|success)$|\.(log_(debug|info|warn|error|trace)|print_exc)$|(node|\b_?logger|logging|console)\.(log|print)$|std(err|out)\.(write|flush)$/,
  written: table([/super\(\)\.\w+/, callSuper]),
  functions,
  anyMethods: table([dora.SENDS, dora.sends], [/copy|__iter__|__enter__|encode|decode|strip/, givesReceiver]),
  methods: {
    node: table(...dora.NODE_METHODS),
    send: table([/\(\)/, dora.sends]),
    events: table(...dora.EVENTS_METHODS),
    event: table(...dora.EVENT_METHODS, [/\[\]=/, setsEventItem]),
    eventType: table([/lower|upper/, givesReceiver]),
    id: table([PIECES, cutsId], [/.*/, reads]),
    idPart: table([PIECES, cutsId], [/pop/, cutsId], [/.*/, reads]),
    text: table(
      [/upper/, respells((text) => text.toUpperCase())],
      [/lower/, respells((text) => text.toLowerCase())],
      [/format/, respells((text) => text.replace(/\{[^}]*\}/g, GAP))],
      [/split/, splits],
      [/(?!in$).*/, reads],
    ),
    collection: table(
      ...collections.METHODS,
      [/append|appendleft|add|insert|put|put_nowait|setdefault/, collections.adds],
      [/extend|update/, collections.addsAll],
      [/get|get_nowait/, collections.looksUp],
      [/pop|popleft/, collections.takesItem],
      [
        /items/,
        ({ at, frame: { state } }, _, { keys, items }) =>
          listOf(tupleOf([keys.values, items.values], at, state), at, state),
      ],
      [/qsize|full|task_done/, inspects],
      [
        /index|count|issubset|issuperset|isdisjoint/,
        (call, name, list) => collections.looksUp(call, name, list) && UNKNOWN,
      ],
    ),
    environ: table(
      [/\[\]/, readsEnv("raises")],
      [/setdefault/, (call, ...rest) => setsEnv(call, ...rest) && undefined],
      [/get|pop|setdefault|in/, readsEnv("goesOn")],
      [/\[\]=/, setsEnv],
    ),
    // `Base[T]` is the base. `Port["name"]` may be any member of an enum.
    class: table([
      /\[\]/,
      (call, _, klass) => {
        noteIdTest(call.at, "equals", argument(call, 0), UNKNOWN, call.frame);
        return union([klass], klass.bases.values.length > 0 ? UNKNOWN : NOTHING);
      },
    ]),
    external: table(
      [/\[\]/, (_, __, base) => (PLAIN_BASE.test(base.path) ? [base] : undefined)],
      [
        /\[\]/,
        (call, name, { path }) => (path === "sys.modules" ? reachesVariables(call, name, undefined) : undefined),
      ],
    ),
    unknown: table([TASKS, startsTask], [/run_until_complete/, givesArgument]),
  },
  fields: {
    node: table(...dora.NODE_FIELDS),
    events: table(...dora.EVENTS_FIELDS),
    event: table(...dora.EVENT_FIELDS),
    // A member of an enum stands for its value.
    text: table([/value/, (_, __, text) => [text]]),
    id: table([/value/, (_, __, id) => [id]]),
    collection: table(
      allMembers,
      [/value/, (_, __, list) => (list.isTable ? undefined : [list])],
      [/append|extend|insert|add|put|put_nowait|update|get/, allMembers[1]],
    ),
    instance: table(allMembers),
    class: table(allMembers),
    module: table(allMembers, [/.*/, ({ frame }, name, module) => moduleMember(module, name, frame)]),
    external: table([/environ/, (_, __, { path }) => (path === "os" ? ENVIRON : undefined)]),
  },
};
