// One pass over an expression, without control flow: every branch is taken, and a variable keeps all its values.
import { GAP } from "../names";
import { type Expr, type ExprOf, partsOf } from "../syntax";
import { evaluateCall } from "./calls";
import { fieldsOf, findMember, libraryBasesOf, lineageOf } from "./classes";
import { itemsOf, putAll } from "./collections";
import { noteTest, noteVariantTest } from "./id-tests";
import { indexOf, memberOf, setIndex, setMember, setUnknown } from "./members";
import { classAt, declare, hoist, localOf, routineAt } from "./scopes";
import { type Key, put } from "./slots";
import type { Frame } from "./state";
import {
  changeTexts,
  computedFrom,
  exposeVariables,
  handOver,
  holdsId,
  isActive,
  openInputs,
  openOutputs,
} from "./unread";
import {
  callableOf,
  dependsOnId,
  gather,
  has,
  isId,
  NAMESPACE,
  NOTHING,
  only,
  UNKNOWN,
  union,
  type Values,
} from "./values";

const MAX_JOINED_TEXTS = 64;
/** A text that a loop keeps adding to must stop growing. */
const MAX_JOIN_DEPTH = 3;

/** In a C++ method, a bare name may be a member of `this`. Gives the objects that have it. */
function holdersOf(name: string, frame: Frame): Values {
  const self = gather(frame.state.language.special.self ?? [], (each) => localOf(each, frame)?.values ?? NOTHING);
  return only(self, "instance").filter(({ of }) => of.name !== name && findMember(lineageOf(of), name));
}

function nonLocal(name: string, at: Expr, frame: Frame): Values {
  const holders = holdersOf(name, frame);
  return holders.length > 0 ? memberOf(holders, name, at, frame) : frame.state.language.globalName(name, frame);
}

/** A macro is not expanded. So all that its body names, here where it is used, goes to code that was not read. */
function useMacros(values: Values, at: Expr, frame: Frame): Values {
  const all = new Set(values);
  for (const macro of all) {
    for (const name of macro.kind === "macro" ? macro.names : []) {
      const named = localOf(name, frame)?.values ?? nonLocal(name, at, frame);
      for (const inner of only(named, "macro")) all.add(inner);
      setUnknown(named, NOTHING, at, frame);
    }
  }
  frame.state.seen.macros.add(at);
  return values.map((value) => (value.kind === "macro" ? (UNKNOWN[0] ?? value) : value));
}

function evaluateName(expr: ExprOf<"name">, frame: Frame): Values {
  const { cells } = frame.state;
  let cell = cells.get(expr);
  if (!cell) {
    cell = localOf(expr.name, frame);
    if (cell) cells.set(expr, cell);
  }
  // Whoever gets the address of a text, or of nothing yet, may put any text there.
  const borrowed = expr.isBorrowed && frame.state.isClosing ? (cell ?? frame.state.globals.get(expr.name)) : undefined;
  if (borrowed?.values.every(({ kind }) => kind === "text")) frame.state.add(borrowed, UNKNOWN);
  const values = cell ? cell.values : nonLocal(expr.name, expr, frame);
  return has(values, "macro") ? useMacros(values, expr, frame) : values;
}

function keyOf(key: Expr, frame: Frame): Key {
  return key.kind === "constant" && typeof key.value === "number"
    ? key.value
    : frame.state.orUnknown(evaluate(key, frame));
}

function assignName(expr: ExprOf<"assign">, target: ExprOf<"name">, values: Values, frame: Frame): void {
  const { state } = frame;
  const local = expr.declares || frame.inClass ? declare(expr, target.name, frame) : localOf(target.name, frame);
  const holders = local ? NOTHING : holdersOf(target.name, frame);
  const cell = local ?? state.globals.get(target.name);
  if (holders.length > 0) setMember(holders, target.name, values, expr, frame);
  else if (!cell) handOver(values, expr, frame);
  else {
    // The variable may be a pointer or a reference to another.
    if (!expr.declares && state.language.mutableTexts !== "none") {
      changeTexts(cell.values, values, state);
      if (cell.isParameter) setUnknown(only(cell.values, "collection"), values.filter(isId), expr, frame);
    }
    state.cells.set(target, cell);
    state.write(cell, values, expr, frame.routine);
  }
}

function evaluateAssignment(expr: ExprOf<"assign">, frame: Frame): Values {
  const { target } = expr;
  const values = evaluate(expr.value, frame);
  if (target.kind === "name") assignName(expr, target, values, frame);
  else if (target.kind === "member") setMember(evaluate(target.of, frame), target.name, values, expr, frame);
  else if (target.kind === "index") setIndex(evaluate(target.of, frame), keyOf(target.key, frame), values, expr, frame);
  else {
    // In `*items.back() = x` or `strcpy(text + 2, x)`, what the target is computed from changes too.
    const bases = target.kind === "call" ? partsOf(target.callee) : partsOf(target);
    setUnknown(evaluateAll([target, ...bases], frame), values, expr, frame);
  }
  return values;
}

function evaluateJoin(expr: ExprOf<"join">, frame: Frame): Values {
  const { state, routine } = frame;
  const written = expr.parts.filter((part) => part.kind !== "text" || part.value !== "");
  const parts = written.map((part) => state.orUnknown(evaluate(part, frame)));
  const all = union(...parts);
  for (const list of expr.isInPlace ? only(parts[0] ?? NOTHING, "collection") : []) {
    if (list.isFrozen) continue;
    list.changes.set(expr, routine);
    putAll(list, parts[1] ?? NOTHING, expr, frame);
  }
  // As in `waiting -= {id}`.
  if (expr.op && holdsId(all)) handOver(all, expr, frame);
  if (parts.length === 1 || has(all, "collection")) return all;
  // An operator of a library's type.
  handOver(
    all.filter((value) => isActive(value) || value.kind === "environ"),
    expr,
    frame,
  );
  let [texts, depth] = [[""], 0];
  for (const values of parts) {
    const known = only(values, "text").filter((text) => text.depth < MAX_JOIN_DEPTH);
    const pieces = new Set([...known.map(({ text }) => text), ...(known.length < values.length ? [GAP] : [])]);
    const taken = pieces.size * texts.length > MAX_JOINED_TEXTS ? [GAP] : [...pieces];
    texts = texts.flatMap((start) => taken.map((piece) => (start + piece).replace(GAP + GAP, GAP)));
    depth = Math.max(depth, ...known.map((text) => text.depth + 1));
  }
  const isFromId = dependsOnId(all);
  state.step(texts.length);
  return gather(texts, (text) => state.text(expr, routine.file, text, depth, isFromId));
}

function evaluateCollection(expr: ExprOf<"collection">, frame: Frame): Values {
  const { state } = frame;
  const collection = state.collection(expr, expr.form === "table" ? "table" : "list");
  collection.isFrozen = expr.isFrozen === true;
  let isInOrder = expr.form === "tuple";
  let copied = NOTHING;
  for (const [index, { key, value, isSpread }] of expr.items.entries()) {
    const values = evaluate(value, frame);
    isInOrder &&= !isSpread;
    if (isSpread && collection.isTable) copied = union(copied, only(values, "event"), only(values, "environ"));
    if (isSpread) putAll(collection, values, value, frame);
    else put(collection, key ? keyOf(key, frame) : isInOrder ? index : undefined, values, state);
  }
  return union([collection], copied);
}

function evaluateClass(expr: ExprOf<"class">, frame: Frame): Values {
  const { state } = frame;
  const klass = classAt(expr, state);
  for (const base of expr.bases) state.add(klass.bases, evaluate(base, frame));
  for (const part of klass.members.size === 0 ? expr.body : []) hoist(part, klass.members);
  const inner: Frame = { ...frame, scope: { variables: klass.members, outer: frame.scope }, inClass: klass };
  for (const part of expr.body) evaluate(part, inner);
  if (expr.bases.length > 0 && libraryBasesOf(klass).some(state.language.usesFields))
    handOver(exposeVariables(fieldsOf(klass), expr, frame), expr, frame);
  return [klass];
}

function evaluateBranch({ arms }: ExprOf<"branch">, frame: Frame): Values {
  const { state } = frame;
  return gather(arms, ({ test, body }) => {
    const before = frame.scope;
    if (test) evaluate(test, frame);
    const truth = test && state.language.decide?.(test, frame);
    if (test && truth !== undefined) state.seen.decided.set(test, truth);
    // What `let ... else` binds is for the code after it.
    const after = test?.kind === "not" ? frame.scope : before;
    const values = truth === false ? NOTHING : evaluate(body, frame);
    frame.scope = after;
    return values;
  });
}

function evaluateOther(expr: ExprOf<"other">, frame: Frame): Values {
  const values = evaluateAll(expr.parts, frame);
  handOver(
    values.filter((value) => isActive(value) || value.kind === "event"),
    expr,
    frame,
  );
  // `[0] * 3` has the items of its list.
  return union(computedFrom(values), expr.op === "*" ? only(values, "collection") : NOTHING);
}

function evaluateAll(parts: readonly Expr[], frame: Frame): Values {
  return gather(parts, (part) => evaluate(part, frame));
}

function evaluateBlock({ body, isScope }: ExprOf<"block">, frame: Frame): Values {
  const inner = isScope ? { ...frame } : frame;
  return body.reduce((_, part) => evaluate(part, inner), NOTHING);
}

function valuesOf(expr: Expr, frame: Frame): Values {
  const { state, routine } = frame;
  switch (expr.kind) {
    case "text":
      return state.text(expr, routine.file, expr.value);
    case "constant":
      return expr.value === null ? NOTHING : UNKNOWN;
    case "name":
      return evaluateName(expr, frame);
    case "member":
      return memberOf(evaluate(expr.of, frame), expr.name, expr, frame);
    case "index":
      return indexOf(evaluate(expr.of, frame), keyOf(expr.key, frame), expr, frame);
    case "each":
      return itemsOf(evaluate(expr.of, frame), expr, frame);
    case "call":
      return evaluateCall(expr, frame);
    case "join":
      return evaluateJoin(expr, frame);
    case "collection":
      return evaluateCollection(expr, frame);
    case "test":
      noteTest(expr, evaluate(expr.left, frame), evaluate(expr.right, frame), frame);
      return UNKNOWN;
    case "variant":
      noteVariantTest(expr, evaluate(expr.of, frame), frame);
      return UNKNOWN;
    case "not":
      evaluate(expr.of, frame);
      return UNKNOWN;
    case "logic":
      return evaluateAll(expr.parts, frame);
    case "other":
      return evaluateOther(expr, frame);
    case "assign":
      return evaluateAssignment(expr, frame);
    case "block":
      return evaluateBlock(expr, frame);
    case "branch":
      return evaluateBranch(expr, frame);
    case "loop": {
      const inner = { ...frame };
      evaluate(expr.head, inner);
      evaluate(expr.body, inner);
      return UNKNOWN;
    }
    case "try":
      return evaluateAll([expr.body, ...expr.handlers], frame);
    case "exit": {
      const values = expr.value ? evaluate(expr.value, frame) : NOTHING;
      if (expr.how === "return") state.add(routine.results, values);
      return NOTHING;
    }
    case "yield":
      if (routine.yields) put(routine.yields, undefined, evaluate(expr.value, frame), state);
      return UNKNOWN;
    case "function":
      return [callableOf(routineAt(expr, frame))];
    case "class":
      return evaluateClass(expr, frame);
    case "import":
      return state.language.import?.(expr, frame) ?? UNKNOWN;
    case "macro":
      return [state.valueAt(expr, "macro", () => ({ kind: "macro", names: expr.names }))];
    case "namespace":
      return NAMESPACE;
    case "unread":
      state.seen.losesNode = true;
      openOutputs(`${expr.what} was not understood`, expr, frame);
      openInputs(`${expr.what} was not understood`, expr, frame);
      return UNKNOWN;
  }
}

export function evaluate(expr: Expr, frame: Frame): Values {
  const { state } = frame;
  const values = valuesOf(expr, frame);
  state.step(1 + (values.length >> 3));
  // Only a closing round can be the last.
  if (state.isClosing && values !== UNKNOWN) state.seen.values.set(expr, values);
  return values;
}
