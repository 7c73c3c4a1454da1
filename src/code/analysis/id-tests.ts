// Where the code tells inputs apart.
import { GAP } from "../names";
import type { Expr, ExprOf } from "../syntax";
import { keysOf } from "./collections";
import { readEnv } from "./env";
import { type Frame, noteName } from "./state";
import { type Collection, dependsOnId, gather, has, isId, only, type Values } from "./values";

/** How the id must stand to a text. `holds`: the id has the text in it. */
type Relation = "equals" | "starts" | "ends" | "holds";

const PATTERNS: Record<Relation, (text: string) => string> = {
  equals: (text) => text,
  starts: (text) => text + GAP,
  ends: (text) => GAP + text,
  holds: (text) => GAP + text + GAP,
};

/** Notes the names, if `subject` is an id. `within` is the collection that `others` come from. */
export function noteIdTest(
  at: Expr,
  relation: Relation,
  subject: Values,
  others: Values,
  { state }: Frame,
  within?: Collection,
): void {
  if (!dependsOnId(subject)) return;
  // A table of the ids seen so far names no input, unless it started with some.
  const known = others.filter((other) => !isId(other));
  if (known.length === 0 && (others.length > 0 || (within && !has(subject, "id")))) return;
  const texts = only(known, "text");
  const isWhole = subject.every((value) => value.kind === "id" || !dependsOnId([value]));
  if (subject.some(isId))
    for (const { text, at } of texts) noteName(state.seen.inputs, PATTERNS[isWhole ? relation : "holds"](text), at);
  const isComputed = subject.some((value) => !isId(value) && dependsOnId([value]));
  const test = state.seen.idTests.get(at) ?? { isOpen: false };
  const isUnsure = known.some(({ kind }) => kind !== "text" && kind !== "prose") || others.length === 0;
  test.isOpen ||= isComputed || isUnsure || (!within && known.length < others.length);
  state.seen.idTests.set(at, test);
}

/** After `latest[id] = value`, each `latest["pose"]` names an input. */
export function noteKeysAsInputs(collection: Collection, keys: Values, { state }: Frame): void {
  if (!has(collection.keys.values, "id")) return;
  for (const { text, at } of only(keys, "text")) noteName(state.seen.inputs, text, at);
}

function noteMembership(at: Expr, item: Values, container: Values, frame: Frame): void {
  for (const value of frame.state.orUnknown(container)) {
    if (value.kind === "environ") readEnv(item, at, "optional", frame);
    if (value.kind === "collection") {
      noteIdTest(at, "equals", item, keysOf(value), frame, value);
      noteKeysAsInputs(value, item, frame);
    } else if (dependsOnId([value])) noteIdTest(at, "holds", [value], item, frame);
    else noteIdTest(at, "equals", item, [value], frame);
    // `id in "text"` is true for any piece of the text.
    const test = value.kind === "text" || value.kind === "prose" ? frame.state.seen.idTests.get(at) : undefined;
    if (test && dependsOnId(item)) test.isOpen = true;
  }
}

export function noteTest(expr: ExprOf<"test">, left: Values, right: Values, frame: Frame): void {
  if (expr.op === "in") {
    noteMembership(expr, left, right, frame);
    return;
  }
  const options = gather(right, (value) => (value.kind === "collection" ? value.items.values : [value]));
  noteIdTest(expr, expr.op, left, options, frame);
  // C compares only as many letters as the id has, which is meant as equality.
  noteIdTest(expr, "equals", right, left, frame);
  // `(kind, id) == ("INPUT", "pose")`.
  for (const one of expr.op === "equals" ? only(left, "collection") : [])
    for (const other of only(right, "collection"))
      for (const [slot, { values }] of one.slots)
        noteIdTest(expr, "equals", values, other.slots.get(slot)?.values ?? [], frame);
}
