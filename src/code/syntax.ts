// The one small language into which Python, Rust, C and C++ are translated. It keeps what moves a name or picks a path.
import { memoize } from "../source/memo";

export type Language = "python" | "rust" | "c";

/** Offsets into the file's text. */
export interface Place {
  readonly start: number;
  readonly end: number;
}

/** An argument of a call, or an item of a collection. */
export interface Item {
  readonly value: Expr;
  /** A table's key, or the text of an argument's keyword. */
  readonly key?: Expr | undefined;
  /** `*items` or `**table`. */
  readonly isSpread?: boolean;
  /** `&mut item`. */
  readonly isMutable?: boolean;
}

export interface Arm {
  /** None for `else`. */
  readonly test: Expr | undefined;
  readonly body: Expr;
}

export interface Parameter {
  readonly name: string;
  readonly fallback?: Expr | undefined;
  readonly type?: string | undefined;
  /** `*args` or `**kwargs`. */
  readonly gathers?: "positions" | "keywords" | undefined;
}

interface Shapes {
  text: { value: string; isBytes?: boolean };
  constant: { value: number | boolean | null; isFloat?: boolean };
  /** `isBorrowed`: `&mut name`, or C's `&name`. */
  name: { name: string; isBorrowed?: boolean };
  member: { of: Expr; name: string };
  /** `isPattern`: a missing item makes a pattern fail, and raises nothing. */
  index: { of: Expr; key: Expr; isPattern?: boolean };
  /** Any item that a loop takes from `of`. */
  each: { of: Expr };
  /** `generics` is the callee as it is written, where that has type arguments. */
  call: { callee: Expr; args: readonly Item[]; generics?: string };
  /** Texts put together, by a format or by the operator `op`. `isInPlace`: as `+=` changes a Python list. */
  join: { parts: readonly Expr[]; op?: string; isInPlace?: boolean };
  /** The items of a `tuple` keep their positions. */
  collection: { form: "tuple" | "list" | "table"; items: readonly Item[]; isFrozen?: boolean };
  test: { op: "equals" | "in" | "starts" | "ends"; left: Expr; right: Expr };
  /** Whether `of` is this case of an enum. */
  variant: { of: Expr; path: string };
  /** With `equals`, the code compares `of` with that constant. */
  not: { of: Expr; equals?: false | null };
  logic: { op: "and" | "or"; parts: readonly Expr[] };
  /** An unknown value that is computed from `parts`, by the operator `op` if there is one. */
  other: { parts: readonly Expr[]; op?: string | undefined };
  /** `declares` makes a new variable, and so changes nothing that was there. */
  assign: { target: Expr; value: Expr; declares: boolean };
  /** Its value is that of its last item. `isScope`: what it declares ends with it. */
  block: { body: readonly Expr[]; isScope?: boolean };
  branch: { arms: readonly Arm[] };
  loop: { head: Expr; body: Expr };
  /** `catches` has the names of the exceptions that the handlers take. An empty name stands for any. */
  try: { body: Expr; handlers: readonly Expr[]; catches: readonly string[] };
  /** With a label, it may leave an outer loop. */
  exit: { how: "return" | "break" | "continue" | "raise"; value: Expr | undefined; hasLabel?: boolean };
  yield: { value: Expr };
  function: {
    name: string;
    parameters: readonly Parameter[];
    body: Expr;
    /** What the first parameter takes. */
    receiver?: "instance" | "class" | undefined;
    /** `implicit`: the language or a library calls it, as with a trait's method. */
    role?: "property" | "implicit" | undefined;
    /** Names that it assigns in an outer scope. */
    outer?: readonly string[];
    /** The type of its result, as it is written. */
    returns?: string | undefined;
  };
  /** In Rust and C++, several of these with one name make one class. */
  class: { name: string; bases: readonly Expr[]; body: readonly Expr[] };
  /** A module, or a name in one. `level` counts the leading dots. `endsInName`: `from a import b`. */
  import: { level: number; path: readonly string[]; isStar?: boolean; endsInName?: boolean };
  /** The names of a Rust module or a C++ namespace. */
  namespace: Record<never, never>;
  /** The definition of a macro, with the names in its body. */
  macro: { names: readonly string[] };
  /** Code that matters but was not understood, such as a macro that sends. */
  unread: { what: string };
}

/** `type` is the type that the code states for the value, as it is written. */
export type ExprOf<Kind extends keyof Shapes> = Place & {
  readonly kind: Kind;
  readonly type?: string | undefined;
} & Readonly<Shapes[Kind]>;
export type Expr = { [Kind in keyof Shapes]: ExprOf<Kind> }[keyof Shapes];

/** A file's code. With a `problem`, it is what could be made of the file, if anything. */
export interface Syntax {
  readonly body: readonly Expr[];
  readonly problem?: string | undefined;
}

export function make<Kind extends keyof Shapes>(kind: Kind, at: Place, shape: Shapes[Kind]): ExprOf<Kind> {
  return Object.assign({ kind, start: at.start, end: at.end }, shape);
}

function withItems(parts: Expr[], items: readonly Item[]): Expr[] {
  for (const { key, value } of items) {
    if (key) parts.push(key);
    parts.push(value);
  }
  return parts;
}

/** The expressions directly inside one, less those of a function or a class, which have a scope of their own. */
export function partsOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "member":
    case "each":
    case "variant":
    case "not":
      return [expr.of];
    case "index":
      return [expr.of, expr.key];
    case "call":
      return withItems([expr.callee], expr.args);
    case "collection":
      return withItems([], expr.items);
    case "join":
    case "logic":
    case "other":
      return expr.parts;
    case "test":
      return [expr.left, expr.right];
    case "assign":
      return [expr.value, expr.target];
    case "block":
      return expr.body;
    case "branch":
      return expr.arms.flatMap(({ test, body }) => (test ? [test, body] : [body]));
    case "loop":
      return [expr.head, expr.body];
    case "try":
      return [expr.body, ...expr.handlers];
    case "exit":
    case "yield":
      return expr.value ? [expr.value] : [];
    default:
      return [];
  }
}

/** An expression and all inside it, but not the bodies of functions and classes. */
export const exprsIn = memoize((code: Expr): readonly Expr[] => {
  const all: Expr[] = [];
  const add = (expr: Expr): void => {
    all.push(expr);
    partsOf(expr).forEach(add);
  };
  add(code);
  return all;
});

/** The assignments to variables in some code. */
export const assignmentsIn = memoize((code: Expr) =>
  exprsIn(code).filter(
    (expr): expr is ExprOf<"assign"> & { target: ExprOf<"name"> } =>
      expr.kind === "assign" && expr.target.kind === "name",
  ),
);

/** `a.b().c` as it is written, without arguments. Any other kind of expression in it is left out. */
export function writtenName(expr: Expr): string {
  if (expr.kind === "member") return `${writtenName(expr.of)}.${expr.name}`;
  if (expr.kind === "call") return `${writtenName(expr.callee)}()`;
  return expr.kind === "name" ? expr.name : "";
}

export function lastName(expr: Expr): string {
  return expr.kind === "name" || expr.kind === "member" ? expr.name : "";
}

/** The `a.b` of `a.b()`. */
export function methodIn(expr: Expr): ExprOf<"member"> | undefined {
  return expr.kind === "call" && expr.callee.kind === "member" ? expr.callee : undefined;
}
