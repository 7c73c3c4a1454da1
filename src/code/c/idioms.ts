// C compares and fills texts by calling functions. Here those calls become the tests and assignments that they mean.
import * as to from "../build";
import { type Expr, lastName, make, methodIn, type Place } from "../syntax";

/** `strncmp` and `memcmp` compare as much as their third argument says. */
function comparesStart(at: Place, left: Expr, right: Expr, length: Expr | undefined): Expr {
  const [value, literal] = left.kind === "text" ? [right, left] : [left, right];
  if (literal.kind === "text" && length?.kind === "constant" && typeof length.value === "number") {
    if (length.value > literal.value.length) return to.test(at, "equals", value, literal);
    return to.test(at, "starts", value, to.text(literal, literal.value.slice(0, length.value)));
  }
  return to.logic(at, "or", [to.test(at, "starts", value, literal), to.test(at, "starts", literal, value)]);
}

function printed(format: Expr | undefined, args: readonly Expr[], at: Place): Expr {
  return format?.kind === "text" ? to.percentFormatted(format, args) : to.other(at, args);
}

function functionIdiom(at: Place, name: string, args: readonly Expr[]): Expr | undefined {
  const [first, second, third] = args;
  if (!first || !second) return undefined;
  switch (name) {
    case "strcmp":
      return to.not(at, to.test(at, "equals", first, second));
    case "strncmp":
    case "memcmp":
      return to.not(at, comparesStart(at, first, second, third));
    case "find": {
      const list = methodIn(first);
      return list && third && to.call(at, { ...list, name: "find" }, [{ value: third }]);
    }
    case "fprintf":
      // Writing to a file is no logging.
      return /^std(out|err)$/.test(lastName(first)) ? undefined : to.call(at, to.name(at, "fwrite"), to.itemsOf(args));
    case "strstr":
      return to.test(at, "in", second, first);
    case "strcpy":
    case "strncpy":
    case "memcpy":
    case "memmove":
      return to.assign(at, first, second);
    case "strcat":
    case "strncat":
      return to.assign(at, first, make("join", at, { parts: [first, second] }));
    case "sprintf":
      return to.assign(at, first, printed(second, args.slice(2), at));
    case "snprintf":
      return to.assign(at, first, printed(third, args.slice(3), at));
    case "read_dora_input_id":
      return to.assign(at, second, to.member(at, first, "id"));
    case "read_dora_input_data":
      return to.assign(at, second, to.member(at, first, "data"));
    case "event_as_arrow_input":
    case "event_as_arrow_input_with_info": {
      const buffers = args.slice(1).map((arg) => (arg.kind === "call" ? (arg.args[0]?.value ?? arg) : arg));
      const fill = (event: Expr): Expr[] =>
        buffers.map((buffer) => to.assign(at, buffer, to.member(at, event, "data")));
      return to.withValue(at, first, (event) => [...fill(event), event]);
    }
    default:
      return undefined;
  }
}

export function call(at: Place, callee: Expr, args: readonly Expr[]): Expr {
  const name = lastName(callee);
  const [first] = args;
  const isMethod = callee.kind === "member" && lastName(callee.of) !== "std";
  if (!isMethod) return functionIdiom(at, name, args) ?? to.call(at, callee, to.itemsOf(args));
  if (name === "compare" && first && args.length === 1) return to.not(at, to.test(at, "equals", callee.of, first));
  if (name === "count" && first) return to.test(at, "in", first, callee.of);
  if (name === "assign" && first) return to.assign(at, callee.of, first);
  return to.call(at, callee, to.itemsOf(args));
}

const isZero = (expr: Expr): boolean => expr.kind === "constant" && expr.value === 0;

/** `a == b`, where `a` may be the result of a search. */
export function equals(at: Place, left: Expr, right: Expr): Expr {
  if (isZero(left) && !isZero(right)) return equals(at, right, left);
  const sought = left.kind === "call" ? left.args[0]?.value : undefined;
  if (sought && left.kind === "call" && left.callee.kind === "member" && /^r?find$/.test(left.callee.name)) {
    if (isZero(right)) return to.test(at, "starts", left.callee.of, sought);
    const isMiss = /^(npos|c?end)$/.test(lastName(right.kind === "call" ? right.callee : right));
    if (isMiss) return to.not(at, to.test(at, "in", sought, left.callee.of));
  }
  return isZero(right) ? to.not(at, left) : to.equality(at, true, left, right);
}
