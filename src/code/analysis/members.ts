// Reading and writing `a.b` and `a[b]`.
import type { Expr } from "../syntax";
import { ANY_FIELD, classOf, fieldsOf, findMember, lineageOf, routinesIn } from "./classes";
import { take } from "./collections";
import { noteIdTest } from "./id-tests";
import { bind, callSpecial, callWith } from "./routines";
import { type Key, put } from "./slots";
import { type Frame, meaningFor } from "./state";
import { changeTexts, computedFrom, handOver, isActive } from "./unread";
import { cellIn, gather, has, NOTHING, UNKNOWN, union, type Value, type Values } from "./values";

function memberOfOne(value: Value, name: string, at: Expr, frame: Frame): Values {
  const { state } = frame;
  const { language } = state;
  const klass = classOf(value);
  const lineage = klass && lineageOf(klass);
  const found = lineage && findMember(lineage, name);
  const replacements = (lineage && !(found && has(found, "function")) && findMember(lineage, ANY_FIELD)) || NOTHING;
  if (found) return union(bind(found, [value], at, state), replacements);
  const known = meaningFor(language.fields, callWith(at, frame), name, value);
  if (known) return known;
  switch (value.kind) {
    case "namespace":
      return language.globalName(name, frame);
    case "external":
      return state.external(`${value.path}.${name}`);
    case "instance": {
      const call = callWith(at, frame, state.text(at, frame.routine.file, name));
      return state.orUnknown(union(callSpecial(value, language.special.missingMember, call) ?? NOTHING, replacements));
    }
    case "class":
      return state.orUnknown(replacements);
    case "collection":
      return union(value.slots.get(name)?.values ?? UNKNOWN, value.loose.values);
    default:
      return computedFrom([value]);
  }
}

export function memberOf(values: Values, name: string, at: Expr, frame: Frame): Values {
  return values === UNKNOWN ? UNKNOWN : gather(values, (value) => memberOfOne(value, name, at, frame));
}

export function indexOf(values: Values, key: Key, at: Expr, frame: Frame): Values {
  const { state } = frame;
  const keys = typeof key === "object" ? key : UNKNOWN;
  return gather(state.orUnknown(values), (value) => {
    if (value.kind === "collection") return take(value, key, at, frame);
    const call = callWith(at, frame, keys);
    if (value.kind === "instance") {
      const result = callSpecial(value, state.language.special.index, call);
      if (result) return state.orUnknown(result);
      // A named tuple, or a struct that is taken apart.
      if (typeof key === "number") return fieldsOf(value.of)[key]?.values ?? UNKNOWN;
    }
    const known = meaningFor(state.language.methods, call, "[]", value);
    if (known) return known;
    noteIdTest(at, "equals", keys, UNKNOWN, frame);
    // A Rust tuple struct stands for what it holds.
    return union(computedFrom([value, ...keys]), isActive(value) ? [value] : NOTHING);
  });
}

/** An assignment to something that is not modelled. */
export function setUnknown(targets: Values, values: Values, at: Expr, frame: Frame): void {
  changeTexts(targets, UNKNOWN, frame.state);
  handOver(union(targets, values), at, frame);
}

export function setMember(targets: Values, name: string, values: Values, at: Expr, frame: Frame): void {
  const { state, routine } = frame;
  for (const target of state.orUnknown(targets)) {
    const members = classOf(target)?.members ?? (target.kind === "collection" ? target.slots : undefined);
    const file = target.kind === "module" ? target.file : undefined;
    const cell = members ? cellIn(members, name) : file && state.topLevels.get(file)?.scope.variables.get(name);
    // A setter is run with unknown arguments.
    if (routinesIn(cell?.values).some(({ definition }) => definition.role === "property")) handOver(values, at, frame);
    if (cell) state.write(cell, values, at, routine);
    else setUnknown(target.kind === "external" ? memberOf([target], name, at, frame) : [target], values, at, frame);
    if (target.kind === "collection") state.add(target.items, values);
  }
}

export function setIndex(targets: Values, key: Key, values: Values, at: Expr, frame: Frame): void {
  const { state } = frame;
  const keys = typeof key === "object" ? key : UNKNOWN;
  for (const target of state.orUnknown(targets)) {
    if (target.kind === "collection") target.changes.set(at, frame.routine);
    if (target.kind === "collection") put(target, key, values, state);
    else if (!meaningFor(state.language.methods, callWith(at, frame, keys, values), "[]=", target))
      setUnknown([target], union(keys, values), at, frame);
  }
}
