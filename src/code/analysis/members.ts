// Reading and writing `a.b` and `a[b]`.
import type { Expr } from "../syntax";
import { callMethod, run } from "./calls";
import { type Key, put, take } from "./collections";
import { isPythonNode, memberOfEvent, memberOfNode } from "./dora";
import { readEnv, writeEnv } from "./env";
import { handOver } from "./hand-over";
import { noteIdTest } from "./id-tests";
import { moduleMember } from "./modules";
import type { Frame, State } from "./state";
import {
  type Class,
  callableOf,
  cellIn,
  dependsOnId,
  ENVIRON,
  FROM_ID,
  gather,
  has,
  ID_PART,
  NAMESPACE,
  NOTHING,
  only,
  SEND,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values";

/** Bases that add no members and call none. */
const PLAIN_BASE = /(^|\.)(object|str|ABC|\w*Enum|Generic|Protocol|NamedTuple|TypedDict|\w*Error|Exception)$/;

/** The member that holds what may be put into any field, as by `setattr`. */
export const ANY_FIELD = "*";

/** A class and then its bases in the project. */
export function lineageOf(klass: Class): Set<Class> {
  const all = new Set([klass]);
  for (const each of all) for (const base of only(each.bases.values, "class")) all.add(base);
  return all;
}

export function basesOf(klass: Class): Values {
  return gather([...lineageOf(klass)], ({ bases }) => bases.values);
}

/** Whether a library may add members to this class, or call its methods. */
export function hasLibraryBase(klass: Class): boolean {
  const isPlain = (base: Value): boolean =>
    base.kind === "class" || isPythonNode(base) || (base.kind === "external" && PLAIN_BASE.test(base.path));
  return !basesOf(klass).every(isPlain);
}

/** Nothing, when none of the classes has the member. A method hides those of the bases. */
export function findMember(classes: Iterable<Class>, name: string): Values | undefined {
  let found: Values | undefined;
  for (const { members } of classes) {
    const values = members.get(name)?.values;
    if (values) found = union(found ?? NOTHING, values);
    if (values?.some((value) => value.kind === "function" && value.routine.owner && value.bound === 0)) break;
  }
  return found;
}

/** Binds the methods among `found` to an object or a class, and reads the properties. */
export function bind(found: Values, receivers: Values, at: Expr, state: State): Values {
  return gather(found, (value) => {
    if (value.kind !== "function" || value.bound > 0 || !value.routine.owner) return [value];
    const { routine } = value;
    const { receiver, role } = routine.definition;
    const classOf = (each: Value): Value => (each.kind === "instance" ? each.of : each);
    if (receiver !== "class" && receivers.every(({ kind }) => kind === "class")) return [value];
    state.add(routine.self, receiver === "class" ? receivers.map(classOf) : receivers);
    return role === "property" ? run(routine, state, at) : [callableOf(routine, receiver ? 1 : 0)];
  });
}

function memberOfClass(value: Value, klass: Class, name: string, at: Expr, frame: Frame): Values {
  const { state } = frame;
  const found = findMember(lineageOf(klass), name);
  const replacements = found && !has(found, "function") ? klass.members.get(ANY_FIELD)?.values : undefined;
  if (found) return union(bind(found, [value], at, state), replacements ?? NOTHING);
  if (value.kind === "class" && state.language !== "python" && /^([A-Z]|default$)/.test(name)) return [klass.instance];
  if (value.kind === "instance" && basesOf(klass).some(isPythonNode)) return NOTHING;
  const asText = state.text(at, frame.routine.file, name);
  const forwarded = value.kind === "instance" ? callMethod(value, "__getattr__", at, frame, [asText]) : NOTHING;
  return state.orUnknown(forwarded);
}

export function globalOf(name: string, state: State): Values {
  const isModule = state.language === "rust" && (/^(crate|super|self)$/.test(name) || state.source.roots.has(name));
  const values = state.globals.get(name)?.values;
  return isModule ? union(NAMESPACE, values ?? NOTHING) : (values ?? state.external(name));
}

function memberOfOne(value: Value, name: string, at: Expr, frame: Frame): Values {
  const { state } = frame;
  switch (value.kind) {
    case "module":
      return moduleMember(value.stem, name, state);
    case "namespace":
      return globalOf(name, state);
    case "external":
      return value.path === "os" && name === "environ" ? ENVIRON : state.external(`${value.path}.${name}`);
    case "class":
      return memberOfClass(value, value, name, at, frame);
    case "instance":
      return memberOfClass(value, value.of, name, at, frame);
    case "collection":
      if (name === "value" && state.language === "python" && !value.isTable) return [value];
      if (name === "first" || name === "second") return value.slots.get(name === "first" ? 0 : 1)?.values ?? UNKNOWN;
      return value.slots.get(name)?.values ?? UNKNOWN;
    case "node":
    case "events":
      return memberOfNode(value, name);
    case "send":
      return SEND;
    case "event":
      return memberOfEvent(name);
    case "text":
    case "id":
      // A member of a Python enum stands for its value.
      return /^(value|ptr)$/.test(name) ? [value] : UNKNOWN;
    case "fromId":
      return FROM_ID;
    default:
      return UNKNOWN;
  }
}

export function memberOf(values: Values, name: string, at: Expr, frame: Frame): Values {
  return gather(values, (value) => memberOfOne(value, name, at, frame));
}

export function indexOf(values: Values, key: Key, at: Expr, frame: Frame): Values {
  const keys = typeof key === "object" ? key : UNKNOWN;
  return gather(frame.state.orUnknown(values), (value) => {
    switch (value.kind) {
      case "collection":
        return take(value, key, at, frame);
      case "event":
        return gather(keys, (each) => (each.kind === "text" ? memberOfEvent(each.text) : FROM_ID));
      case "environ":
        return readEnv(keys, at, "demand", frame);
      case "id":
      case "idPart":
        return ID_PART;
      case "instance":
        return typeof key === "number" && !value.of.members.has("__getitem__")
          ? ([...value.of.members.values()][key]?.values ?? UNKNOWN)
          : frame.state.orUnknown(callMethod(value, "__getitem__", at, frame, [keys]));
      case "class":
        return union([value], value.bases.values.length > 0 ? UNKNOWN : NOTHING);
      case "external":
        if (PLAIN_BASE.test(value.path)) return [value];
        break;
      default:
    }
    noteIdTest(at, "equals", keys, UNKNOWN, frame);
    return dependsOnId(keys) || value.kind === "fromId" ? FROM_ID : UNKNOWN;
  });
}

export function setMember(targets: Values, name: string, values: Values, at: Expr, frame: Frame): void {
  const { state } = frame;
  for (const target of state.orUnknown(targets)) {
    const klass = target.kind === "instance" ? target.of : target.kind === "class" ? target : undefined;
    const file = target.kind === "module" ? state.source.modules.get(target.stem) : undefined;
    const variable = file && state.topLevels.get(file)?.scope.variables.get(name);
    if (klass) state.add(cellIn(klass.members, name), values);
    else if (variable) state.add(variable, values);
    else if (target.kind === "collection") state.add(cellIn(target.slots, name), values);
    else handOver(values, at, frame);
  }
}

export function setIndex(targets: Values, key: Key, values: Values, at: Expr, frame: Frame): void {
  const keys = typeof key === "object" ? key : UNKNOWN;
  if (has(targets, "environ")) writeEnv(keys, frame);
  for (const target of frame.state.orUnknown(targets)) {
    if (target.kind === "collection") put(target, key, values, frame.state);
    else handOver(values, at, frame);
  }
}
