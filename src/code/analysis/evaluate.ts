// One pass over an expression. Every branch is taken, and a variable keeps all that it is ever given.
import { GAP } from "../names";
import { dottedName, type Expr, type ExprOf } from "../syntax";
import { evaluateCall } from "./calls";
import { itemsOf, type Key, put, putAll } from "./collections";
import { openInputs, openOutputs } from "./dora";
import { handOver } from "./hand-over";
import { noteIdTest, noteTest } from "./id-tests";
import { findMember, globalOf, indexOf, lineageOf, memberOf, setIndex, setMember } from "./members";
import { evaluateImport, starredName } from "./modules";
import { classAt, declare, hoist, localOf, routineAt } from "./scopes";
import type { Frame } from "./state";
import {
  type Cell,
  callableOf,
  dependsOnId,
  ENVIRON,
  FROM_ID,
  gather,
  has,
  NAMESPACE,
  NOTHING,
  only,
  PROSE,
  UNKNOWN,
  union,
  type Values,
} from "./values";

const MAX_JOINED_TEXTS = 64;
/** A text that a loop keeps adding to must stop growing. */
const MAX_JOIN_DEPTH = 3;

/** In a C++ method, a bare name may be a member of `this`. */
function thisFor(name: string, frame: Frame): Values | undefined {
  const self = frame.state.language === "c" ? localOf("this", frame)?.values : undefined;
  const holders =
    self && only(self, "instance").filter(({ of }) => of.name !== name && findMember(lineageOf(of), name));
  return holders?.length ? holders : undefined;
}

function evaluateName(expr: ExprOf<"name">, frame: Frame): Values {
  const { state, routine } = frame;
  const cell = state.cells.get(expr) ?? localOf(expr.name, frame);
  if (cell) {
    state.cells.set(expr, cell);
    return cell.values;
  }
  if (state.language === "python") {
    const starred = starredName(routine.file, expr.name, state);
    return starred.length > 0 ? starred : state.external(expr.name);
  }
  const self = thisFor(expr.name, frame);
  return self ? memberOf(self, expr.name, expr, frame) : globalOf(expr.name, state);
}

function keyOf(key: Expr, frame: Frame): Key {
  return key.kind === "constant" && typeof key.value === "number"
    ? key.value
    : frame.state.orUnknown(evaluate(key, frame));
}

function evaluateAssignment(expr: ExprOf<"assign">, frame: Frame): Values {
  const { state } = frame;
  const { target } = expr;
  const values = evaluate(expr.value, frame);
  if (target.kind === "member") setMember(evaluate(target.of, frame), target.name, values, expr, frame);
  else if (target.kind === "index") setIndex(evaluate(target.of, frame), keyOf(target.key, frame), values, expr, frame);
  else if (target.kind !== "name") handOver(values, expr, frame);
  else {
    const isNew = expr.declares || frame.inClass;
    let cell: Cell | undefined = isNew ? declare(expr, target.name, frame) : localOf(target.name, frame);
    const self = cell ? undefined : thisFor(target.name, frame);
    if (self) setMember(self, target.name, values, expr, frame);
    else cell ??= state.globals.get(target.name);
    if (!cell && !self) handOver(values, expr, frame);
    if (!cell) return values;
    state.cells.set(target, cell);
    state.add(cell, values);
    cell.writers ??= new Set();
    cell.writers.add(expr);
  }
  return values;
}

function evaluateJoin(expr: ExprOf<"join">, frame: Frame): Values {
  const { state, routine } = frame;
  const written = expr.parts.filter((part) => part.kind !== "text" || part.value !== "");
  const parts = written.map((part) => state.orUnknown(evaluate(part, frame)));
  const collections = gather(parts, (values) => only(values, "collection"));
  if (collections.length > 0) return gather(parts, (values) => values);
  if (parts.length === 1) return parts[0] ?? NOTHING;
  if (parts.some((values) => values.length > 0 && values.every(({ kind }) => kind === "prose"))) return PROSE;
  let [texts, depth] = [[""], 0];
  for (const values of parts) {
    const known = only(values, "text").filter((text) => text.depth < MAX_JOIN_DEPTH);
    const pieces = new Set([...known.map(({ text }) => text), ...(known.length < values.length ? [GAP] : [])]);
    const taken = pieces.size * texts.length > MAX_JOINED_TEXTS ? [GAP] : [...pieces];
    texts = texts.flatMap((start) => taken.map((piece) => (start + piece).replace(GAP + GAP, GAP)));
    depth = Math.max(depth, ...known.map((text) => text.depth + 1));
  }
  const holdsId = parts.some(dependsOnId);
  state.step(texts.length);
  return gather(texts, (text) =>
    holdsId && text === GAP ? FROM_ID : state.text(expr, routine.file, text, depth, holdsId),
  );
}

function evaluateCollection(expr: ExprOf<"collection">, frame: Frame): Values {
  const { state } = frame;
  const collection = state.collection(expr, expr.form === "table" ? "table" : "list");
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
  return [klass];
}

/** `if __name__ == "__main__":` in a module that is only imported. */
export function isForOtherProgram(test: Expr | undefined, frame: Pick<Frame, "state" | "routine">): boolean {
  return isMainTest(test) && !frame.state.source.starts.includes(frame.routine.file);
}

export const isMainTest = (test: Expr | undefined): boolean =>
  test?.kind === "test" && test.op === "equals" && dottedName(test.left) === "__name__";

/** A helper may take one name or several, and tell which by `isinstance`. */
function failsTypeTest(test: Expr, frame: Frame): boolean {
  const [subject, type] = test.kind === "call" && dottedName(test.callee) === "isinstance" ? test.args : [];
  if (!subject || !type || !/^(str|dict|list|tuple|set)$/.test(dottedName(type.value))) return false;
  const otherKind = dottedName(type.value) === "str" ? "collection" : "text";
  const values = evaluate(subject.value, frame);
  return values.length > 0 && values.every(({ kind }) => kind === otherKind);
}

function evaluateBranch({ arms }: ExprOf<"branch">, frame: Frame): Values {
  return gather(arms, ({ test, body }) => {
    if (isForOtherProgram(test, frame)) return NOTHING;
    const before = frame.scope;
    if (test) evaluate(test, frame);
    if (test && failsTypeTest(test, frame)) {
      frame.state.seen.failedTests.add(test);
      return NOTHING;
    }
    // What `let ... else` binds is for the code after it.
    const after = test?.kind === "not" ? frame.scope : before;
    const values = evaluate(body, frame);
    frame.scope = after;
    return values;
  });
}

function evaluateAll(parts: readonly Expr[], frame: Frame): Values {
  return gather(parts, (part) => evaluate(part, frame));
}

function evaluateBlock({ body }: ExprOf<"block">, frame: Frame): Values {
  return body.reduce((_, part) => evaluate(part, frame), NOTHING);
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
    case "variant": {
      const values = evaluate(expr.of, frame);
      // An id that became a case of an enum, by code that was not followed.
      if (!has(values, "event")) noteIdTest(expr, "equals", values, UNKNOWN, frame);
      return UNKNOWN;
    }
    case "not":
      evaluate(expr.of, frame);
      return UNKNOWN;
    case "logic":
      return evaluateAll(expr.parts, frame);
    case "other":
      return dependsOnId(evaluateAll(expr.parts, frame)) ? FROM_ID : UNKNOWN;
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
      return state.language === "rust" ? UNKNOWN : NOTHING;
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
      return evaluateImport(expr, frame).map((value) =>
        value.kind === "external" && value.path === "os.environ" ? (ENVIRON[0] ?? value) : value,
      );
    case "namespace":
      return NAMESPACE;
    case "unread":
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
  if (state.isClosing && values !== UNKNOWN && values.length > 0) state.seen.valuesAt.set(expr, values);
  return values;
}
