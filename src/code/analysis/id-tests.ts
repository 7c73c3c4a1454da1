// Where the code tells events apart, by their id or their type.
import { GAP } from "../names";
import type { Expr, ExprOf } from "../syntax";
import { eventTypeKey, noteName } from "./observations";
import { callWith } from "./routines";
import { keysOf } from "./slots";
import { type Frame, meaningFor } from "./state";
import { holdsId } from "./unread";
import {
  type Collection,
  dependsOnId,
  FROM_ID,
  gather,
  has,
  isId,
  NOTHING,
  only,
  UNKNOWN,
  union,
  type Values,
} from "./values";

/** A tuple or an object that holds an id counts as computed from it. */
const withInnerId = (values: Values): Values => (holdsId(values) ? union(values, FROM_ID) : values);

/** How the id must relate to a text. `holds`: the id has the text in it. `within`: the text has the id in it. */
type Relation = "equals" | "starts" | "ends" | "holds" | "within";

const PATTERNS: Record<Relation, (text: string) => string> = {
  equals: (text) => text,
  within: (text) => text,
  starts: (text) => text + GAP,
  ends: (text) => GAP + text,
  holds: (text) => GAP + text + GAP,
};

/** Notes the names, if `subject` is an id. `table` is the collection that `others` come from. */
export function noteIdTest(
  at: Expr,
  relation: Relation,
  subject: Values,
  others: Values,
  { state }: Frame,
  table?: Collection,
): void {
  if (!dependsOnId(subject)) return;
  // A table of the ids seen so far names no input, unless it started with some.
  const known = others.filter((other) => !isId(other));
  if (table && known.length === 0 && (others.length > 0 || !has(subject, "id"))) return;
  const isWhole = subject.every((value) => value.kind === "id" || !dependsOnId([value]));
  const test = state.seen.idTests.get(at) ?? { names: [], isOpen: false, isComputed: false, isCertain: true };
  for (const { text, at } of only(known, "text")) {
    const isPiece = !isWhole && subject.some(isId);
    test.names.push({ text: PATTERNS[isPiece ? "holds" : relation](text), at });
  }
  test.isComputed ||= subject.some((value) => !isId(value) && dependsOnId([value]));
  const hasUnknown = known.some(({ kind }) => kind !== "text") || others.length === 0;
  test.isOpen ||= test.isComputed || hasUnknown || relation === "within" || (!table && known.length < others.length);
  test.isCertain &&= subject.every(({ kind }) => kind === "id") && (table !== undefined || others.length === 1);
  state.seen.idTests.set(at, test);
}

/** A search of a collection, by a key that may be an id. */
export function noteLookUp(at: Expr, key: Values, collection: Collection, frame: Frame): void {
  noteIdTest(at, "equals", withInnerId(key), keysOf(collection), frame, collection);
  // After `latest[id] = value`, each `latest["pose"]` names an input.
  if (has(collection.keys.values, "id"))
    for (const text of only(key, "text")) noteName(frame.state.seen.storedInputs, text);
}

function noteMembership(at: Expr, item: Values, container: Values, frame: Frame): void {
  const { state } = frame;
  for (const value of state.orUnknown(container)) {
    if (value.kind === "collection") noteLookUp(at, item, value, frame);
    else if (dependsOnId([value])) noteIdTest(at, "holds", [value], item, frame);
    else if (!meaningFor(state.language.methods, callWith(at, frame, item), "in", value))
      noteIdTest(at, "within", item, [value], frame);
  }
}

const withItems = (values: Values): Values =>
  gather(values, (value) => (value.kind === "collection" ? value.items.values : [value]));

function noteTypeTest(at: ExprOf<"test">, others: Values, { state }: Frame): void {
  const isList = at.op === "in" && others.length === 1 && has(others, "collection");
  const types = (isList || (at.op === "equals" && others.length === 1) ? withItems(others) : NOTHING).map((value) =>
    eventTypeKey(value.kind === "text" ? value.text : value.kind === "external" ? value.path : ""),
  );
  if (types.length > 0) state.seen.typeTests.set(at, types);
}

export function noteTest(expr: ExprOf<"test">, left: Values, right: Values, frame: Frame): void {
  if (has(left, "eventType")) noteTypeTest(expr, right, frame);
  else if (has(right, "eventType")) noteTypeTest(expr, left, frame);
  if (expr.op === "in") {
    noteMembership(expr, left, right, frame);
    return;
  }
  noteIdTest(expr, expr.op, withInnerId(left), withItems(right), frame);
  // C compares only as many letters as the id has, which is meant as equality.
  noteIdTest(expr, "equals", right, left, frame);
}

/** A test for one case of an enum. */
export function noteVariantTest(expr: ExprOf<"variant">, subject: Values, frame: Frame): void {
  if (has(subject, "event")) frame.state.seen.typeTests.set(expr, [eventTypeKey(expr.path)]);
  // An id that became a case of an enum, by code that was not followed.
  else noteIdTest(expr, "equals", subject, UNKNOWN, frame);
}
