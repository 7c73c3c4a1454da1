// How a Python program is entered, and how its names and classes work.
import { dirname } from "node:path";
import type { SourceFile } from "../../source/file";
import { callValues, setFields } from "../analysis/calls";
import { ANY_FIELD, findMember, libraryBasesOf, lineageOf, methodsOf, routinesIn } from "../analysis/classes";
import { noteIdTest } from "../analysis/id-tests";
import { memberOf } from "../analysis/members";
import { bind, callBack, run } from "../analysis/routines";
import { topLevelOf } from "../analysis/scopes";
import type { Call, Entries, Frame, Language, State } from "../analysis/state";
import { callUnread } from "../analysis/unread";
import { type Class, cellIn, EVENT, NOTHING, only, type Routine, SEND, UNKNOWN, type Values } from "../analysis/values";
import { argument } from "../meanings/table";
import type { Source } from "../source";
import { type Expr, writtenName } from "../syntax";
import { LIBRARY, PLAIN_BASE } from "./library";
import { MESSAGES } from "./messages";
import { evaluateImport, starredName } from "./modules";
import { syntaxOfPython } from "./parse";

/** Whether a library may fill the fields of this class, or call its methods. */
const hasLibraryBase = (klass: Class): boolean =>
  libraryBasesOf(klass).some((base) => base.kind !== "external" || !PLAIN_BASE.test(base.path));

function globalName(name: string, frame: Frame): Values {
  const starred = frame.state.stars.size > 0 ? starredName(frame.routine.file, name, frame) : NOTHING;
  return starred.length > 0 ? starred : frame.state.external(name);
}

function construct(klass: Class, call: Call): Values {
  const { at, frame } = call;
  const { state, routine } = frame;
  const lineage = lineageOf(klass);
  if (only(libraryBasesOf(klass), "external").some(({ path }) => path.endsWith("Enum"))) {
    // It raises for a value that is no member, so it is a test.
    noteIdTest(at, "equals", argument(call, 0), UNKNOWN, frame);
    return argument(call, 0);
  }
  const constructors = findMember(lineage, "__init__");
  if (constructors) callValues(bind(constructors, [klass.instance], at, state), call);
  else setFields(klass, call);
  if (!constructors && hasLibraryBase(klass)) {
    state.write(cellIn(klass.members, ANY_FIELD), callUnread(call), at, routine);
    // A class of settings fills each field from a variable.
    state.seen.readsAnyEnv = true;
  }
  return [klass.instance];
}

function decide(test: Expr, frame: Frame): boolean | undefined {
  const { state, routine } = frame;
  const { starts, entry, isOperator } = state.source;
  if (test.kind === "test" && test.op === "equals" && writtenName(test.left) === "__name__") {
    if (test.right.kind !== "text" || test.right.value !== "__main__") return undefined;
    // A command and the operator runtime import the file.
    return starts.includes(routine.file) && !entry && !isOperator;
  }
  // A helper may take one name or several, and tell which by `isinstance`.
  const [subject, type] = test.kind === "call" && writtenName(test.callee) === "isinstance" ? test.args : [];
  if (!subject || !type || !/^(str|dict|list|tuple|set)$/.test(writtenName(type.value))) return undefined;
  const otherKind = writtenName(type.value) === "str" ? "collection" : "text";
  const values = state.evaluate(subject.value, frame);
  return values.every(({ kind }) => kind === otherKind) && (values.length > 0 || !state.isClosing) ? false : undefined;
}

/** An entry point and `-m` import their module, so each `__init__.py` above it runs first. */
function packagesAbove({ starts: [start], entry, isModule, modules }: Source): SourceFile[] {
  const packages: SourceFile[] = [];
  for (let folder = start && (entry || isModule) && dirname(start.path); folder; folder = dirname(folder)) {
    const file = modules.get(folder);
    if (!file || packages.includes(file)) break;
    packages.unshift(file);
  }
  return packages.filter((file) => file !== start);
}

function enter(state: State): Entries {
  const { starts, entry, isOperator } = state.source;
  const first = [...packagesAbove(state.source), ...starts].map((file) => topLevelOf(file, state));
  for (const top of first) run(top, state);
  const top = first.at(-1);
  const handlers: Routine[] = [];
  if (!top) return { first, handlers, others: [] };
  const frame: Frame = { state, routine: top, scope: top.scope };
  const named = (name: string): Values => top.scope.variables.get(name)?.values ?? globalName(name, frame);
  const [head, ...rest] = entry?.split(".") ?? [];
  const mains = head
    ? rest.reduce((values, name) => memberOf(values, name, top.definition, frame), named(head))
    : NOTHING;
  for (const main of routinesIn(mains)) callBack(main, state);
  first.push(...routinesIn(mains));
  for (const klass of isOperator ? only(named("Operator"), "class") : []) {
    const method = (name: string) => methodsOf(klass).find(({ definition }) => definition.name === name);
    const [init, handler] = [method("__init__"), method("on_event")];
    if (!handler) continue;
    klass.isUsed = state.seen.hasNode = true;
    if (init) callBack(init, state, undefined, [[klass.instance], ...init.parameters.map(() => NOTHING)]);
    if (init) first.push(init);
    // A decorator's wrapper is a member of that name too.
    for (const each of routinesIn(findMember(lineageOf(klass), "on_event"))) {
      callBack(each, state, undefined, [[klass.instance], EVENT, SEND]);
      handlers.push(each);
    }
  }
  return { first, handlers, others: [] };
}

export const PYTHON: Language = {
  ...LIBRARY,
  messages: MESSAGES,
  syntaxOf: syntaxOfPython,
  hasBlockScope: false,
  loopsOverPairs: false,
  mutableTexts: "none",
  special: {
    call: ["__call__"],
    index: ["__getitem__"],
    missingMember: ["__getattr__"],
    next: ["__next__", "__anext__"],
    iterate: ["__iter__", "__aiter__"],
  },
  globalName,
  import: evaluateImport,
  decide,
  construct,
  usesFields: (base) => base.kind !== "external" || !(PLAIN_BASE.test(base.path) || base.path.endsWith(".Thread")),
  isCalledBack: ({ definition: { name, role } }, klass, isGiven) =>
    isGiven ? name === "__call__" || !name.startsWith("_") : role === "implicit" || hasLibraryBase(klass),
  enter,
};
