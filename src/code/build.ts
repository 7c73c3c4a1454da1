// Short ways to make syntax, and the idioms that all the languages share.
import { type Expr, type ExprOf, type Item, make, type Place } from "./syntax";

export const text = (at: Place, value: string): Expr => make("text", at, { value });
export const constant = (at: Place, value: number | boolean | null): Expr => make("constant", at, { value });
export const name = (at: Place, written: string): Expr => make("name", at, { name: written });
export const member = (at: Place, of: Expr, written: string): Expr => make("member", at, { of, name: written });
export const other = (at: Place, parts: readonly Expr[] = []): Expr => make("other", at, { parts });
export const block = (at: Place, body: readonly Expr[]): Expr => make("block", at, { body });
export const not = (at: Place, of: Expr): Expr => make("not", at, { of });
export const each = (of: Expr): Expr => make("each", of, { of });
export const nth = (at: Place, of: Expr, position: number): Expr =>
  make("index", at, { of, key: constant(at, position) });
export const assign = (at: Place, target: Expr, value: Expr): Expr =>
  make("assign", at, { target, value, declares: false });
export const declare = (at: Place, written: string, value: Expr): Expr =>
  make("assign", at, { target: name(at, written), value, declares: true });
export const exit = (at: Place, how: ExprOf<"exit">["how"], value?: Expr): Expr => make("exit", at, { how, value });
export const test = (at: Place, op: ExprOf<"test">["op"], left: Expr, right: Expr): Expr =>
  make("test", at, { op, left, right });
export const itemsOf = (values: readonly Expr[]): Item[] => values.map((value) => ({ value }));
export const tuple = (at: Place, values: readonly Expr[]): Expr =>
  make("collection", at, { form: "tuple", items: itemsOf(values) });

export function logic(at: Place, op: "and" | "or", parts: readonly Expr[]): Expr {
  return parts.length > 1 ? make("logic", at, { op, parts }) : (parts[0] ?? constant(at, op === "and"));
}

export function choice(at: Place, condition: Expr, then: Expr, otherwise: Expr | undefined): Expr {
  const first = { test: condition, body: then };
  if (otherwise?.kind === "branch") return make("branch", at, { arms: [first, ...otherwise.arms] });
  return make("branch", at, { arms: otherwise ? [first, { test: undefined, body: otherwise }] : [first] });
}

export const typed = (expr: Expr, type: string | undefined): Expr => (type ? { ...expr, type } : expr);

export function negated(at: Place, operand: Expr): Expr {
  if (operand.kind === "constant" && typeof operand.value === "number") return { ...operand, value: -operand.value };
  return make("other", at, { op: "*", parts: [operand, constant(at, -1)] });
}

/** Code that the build may leave out, or that may run at another time. */
export const maybe = (code: Expr, otherwise?: Expr): Expr => choice(code, other(code), code, otherwise);

/** Works `value` out once, for code that uses it several times. */
export function withValue(at: Place, value: Expr, use: (held: Expr) => Expr[]): Expr {
  const variable = `#${value.start}-${value.end}-${value.kind}`;
  return block(at, [declare(value, variable, value), ...use(name(value, variable))]);
}

/** `a.b.c`, or `a::b::c`. Only the last names of a very long one count. */
export function path(at: Place, names: readonly string[]): Expr {
  const [first = "", ...rest] = names.slice(-20);
  return rest.reduce((of, part) => member(at, of, part), name(at, first));
}

export const method = (at: Place, of: Expr, written: string, ...args: Expr[]): Expr =>
  call(at, member(at, of, written), itemsOf(args));

/** A pattern that fits anything and gives it a name. */
export function capture(at: Place, variable: string, value: Expr): Expr {
  return block(at, [declare(at, variable, value), constant(at, true)]);
}

export function equality(at: Place, isEqual: boolean, left: Expr, right: Expr): Expr {
  const isUnset = (of: Expr, side: Expr): Expr | undefined =>
    side.kind === "constant" && (side.value === null || side.value === false)
      ? make("not", at, { of, equals: side.value })
      : undefined;
  const equal = isUnset(left, right) ?? isUnset(right, left) ?? test(at, "equals", left, right);
  return isEqual ? equal : not(at, equal);
}

const TEST_METHODS = new Map<string, ExprOf<"test">["op"]>([
  ["startswith", "starts"],
  ["starts_with", "starts"],
  ["endswith", "ends"],
  ["ends_with", "ends"],
  ["contains", "in"],
  ["contains_key", "in"],
  ["eq", "equals"],
]);

export function call(at: Place, callee: Expr, args: readonly Item[]): Expr {
  const op = callee.kind === "member" && args.length === 1 ? TEST_METHODS.get(callee.name) : undefined;
  const argument = args[0]?.value;
  if (!op || !argument || callee.kind !== "member") return make("call", at, { callee, args });
  return op === "in" ? test(at, op, argument, callee.of) : test(at, op, callee.of, argument);
}

/** A format string with its holes filled. `fill` gets the text of each hole, and a way to take the next argument. */
function formatted(
  format: ExprOf<"text">,
  holes: RegExp,
  args: readonly Expr[],
  fill: (hole: string, next: () => Expr | undefined) => Expr | undefined,
): Expr {
  const waiting = args[Symbol.iterator]();
  const parts = format.value
    .split(holes)
    .map((piece, index) =>
      index % 2 === 0 ? { ...format, value: piece } : (fill(piece, () => waiting.next().value) ?? other(format)),
    );
  return make("join", format, { parts: format.isBytes ? [{ ...format, value: "" }, ...parts] : parts });
}

export function percentFormatted(format: ExprOf<"text">, args: readonly Expr[]): Expr {
  return formatted(format, /(%[^a-zA-Z%(]{0,9}[lhz]{0,2}[a-zA-Z]|%\(\w+\)\w)/, args, (hole, next) => {
    // A `*` takes the width from an argument.
    if (hole.includes("*")) next();
    const argument = next();
    return hole === "%s" || hole === "%.*s" ? argument : other(format, argument ? [argument] : []);
  });
}

/** Python's `str.format` and Rust's `format!`. `named` finds what a hole such as `{side}` means. */
export function braceFormatted(format: ExprOf<"text">, args: readonly Expr[], named: (key: string) => Expr): Expr {
  return formatted(format, /\{([^{}]*)\}/, args, (hole, next) => {
    const key = /^\w*/.exec(hole)?.[0] ?? "";
    const argument = key === "" ? next() : /^\d/.test(key) ? args[Number(key)] : named(key);
    return key === hole ? argument : other(format, argument ? [argument] : []);
  });
}
