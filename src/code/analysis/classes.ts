// What a class inherits.
import {
  type Cell,
  type Class,
  gather,
  has,
  NOTHING,
  only,
  type Routine,
  union,
  type Value,
  type Values,
} from "./values";

/** The member that holds what may be put into any field, as by `setattr`. */
export const ANY_FIELD = "*";

export const classOf = (value: Value): Class | undefined =>
  value.kind === "instance" ? value.of : value.kind === "class" ? value : undefined;

/** A class and then its bases in the project. */
export function lineageOf(klass: Class): Set<Class> {
  const all = new Set([klass]);
  for (const each of all) for (const base of only(each.bases.values, "class")) all.add(base);
  return all;
}

/** The bases that the project does not define. */
export function libraryBasesOf(klass: Class): Values {
  return gather([...lineageOf(klass)], ({ bases }) => bases.values.filter(({ kind }) => kind !== "class"));
}

/** `undefined` when none of the classes has the member. A method hides those of the bases. */
export function findMember(classes: Iterable<Class>, name: string): Values | undefined {
  let found: Values | undefined;
  for (const { members } of classes) {
    const values = members.get(name)?.values;
    if (values) found = union(found ?? NOTHING, values);
    if (values?.some((value) => value.kind === "function" && value.routine.owner && value.bound === 0)) break;
  }
  return found;
}

/** The members that are no methods, in the order of their declaration. */
export function fieldsOf(klass: Class): Cell[] {
  const cells = [...lineageOf(klass)].reverse().flatMap(({ members }) => [...members.values()]);
  return cells.filter(({ values }) => !has(values, "function"));
}

export function allMembersOf(klass: Class): Values {
  const members = [...lineageOf(klass)].flatMap(({ members }) => [...members.values()]);
  return gather(members, ({ values }) => values);
}

export const routinesIn = (values: Values | undefined): Routine[] =>
  only(values ?? NOTHING, "function").map(({ routine }) => routine);

export const methodsOf = (klass: Class): Routine[] => routinesIn(allMembersOf(klass));
