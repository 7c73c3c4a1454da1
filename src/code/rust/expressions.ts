import * as to from "../build";
import { type Expr, type Item, make } from "../syntax";
import { type Node, quotedText } from "../tree";
import { functionOf, item } from "./items";
import { listOf, macro } from "./macros";
import { matches, pathExpression } from "./patterns";

const isConditional = (node: Node | undefined): boolean => node?.type === "Attribute" && /^#\[\s*cfg\b/.test(node.text);

/** What stands under `#[cfg]` may be left out of the build. A variable then means the earlier one of its name. */
function conditionally(node: Node): Expr {
  const statement = node.type === "AttributeItem" ? node.children.at(-1) : node;
  if (!statement || !node.children.some(isConditional) || /Item$|^(Use|Macro)De/.test(statement.type))
    return expression(node);
  const [variable, value] = [statement.child("BoundIdentifier"), statement.after("=")];
  if (statement.type !== "LetDeclaration" || !variable || !value) return to.maybe(expression(node));
  return to.declare(node, variable.text, to.maybe(expression(value), to.name(variable, variable.text)));
}

export function statementsOf(parent: Node): Expr[] {
  return parent.named.map(conditionally);
}

const optional = (parent: Node, node: Node | undefined): Expr => (node ? expression(node) : to.other(parent));

function binding(node: Node, pattern: Node | undefined, value: Expr): Expr {
  if (!pattern || pattern.type === "_") return to.block(node, [value, to.constant(node, true)]);
  if (pattern.type === "BoundIdentifier" && !/^[A-Z]/.test(pattern.text)) return to.capture(node, pattern.text, value);
  return to.withValue(node, value, (held) => [matches(pattern, held)]);
}

/** `let` is a test too, in `if let` and before `else`. */
function letTest(node: Node): Expr {
  const value = node.after("=");
  const pattern = node.children.find(({ type }) => type !== "let" && type !== "mut");
  const given = to.typed(value ? expression(value) : to.constant(node, null), node.after(":")?.text);
  const fits = binding(node, pattern, given);
  const otherwise = node.after("else");
  return otherwise ? to.choice(node, to.not(node, fits), expression(otherwise), undefined) : fits;
}

function match(node: Node): Expr {
  const arms = (held: Expr): Expr[] => [
    make("branch", node, {
      arms: (node.child("MatchBlock")?.named ?? []).map((arm) => {
        const pattern = arm.children.find(({ type }) => type !== "Attribute") ?? arm;
        const guard = arm.child("Guard")?.named.map(expression) ?? [];
        if (arm.children.some(isConditional)) guard.unshift(to.other(arm));
        return { test: to.logic(arm, "and", [matches(pattern, held), ...guard]), body: optional(arm, arm.after("=>")) };
      }),
    }),
  ];
  return to.withValue(node, optional(node, node.after("match")), arms);
}

function binary(node: Node): Expr {
  const [left, right] = [optional(node, node.children[0]), optional(node, node.children[2])];
  const op = node.children[1]?.text;
  if (op === "==" || op === "!=") return to.equality(node, op === "==", left, right);
  if (op === "&&" || op === "||") return to.logic(node, op === "&&" ? "and" : "or", [left, right]);
  if (op === "=") return to.assign(node, left, right);
  const operation = {
    op: node.type === "AssignmentExpression" ? (op?.slice(0, -1) ?? "") : (op ?? ""),
    parts: [left, right],
  };
  const result = operation.op === "+" ? make("join", node, operation) : make("other", node, operation);
  return node.type === "AssignmentExpression" ? to.assign(node, optional(node, node.children[0]), result) : result;
}

function call(node: Node): Expr {
  const callee = optional(node, node.children[0]);
  const written = node.child("ArgList")?.children.filter(({ type }) => /^\w/.test(type)) ?? [];
  const args = written.map((arg) => ({ value: expression(arg), isMutable: arg.child("mut") !== undefined }));
  if (callee.kind === "member" && /^is_(some|ok)$/.test(callee.name)) return to.not(node, to.not(node, callee.of));
  if (callee.kind === "member" && /^is_(none|err)$/.test(callee.name)) return to.not(node, callee.of);
  const made = to.call(node, callee, args);
  // Only the last name's own type arguments count, not those of an earlier call in a chain.
  const head = node.children[0];
  const isMethod = head?.children[0]?.type === "FieldExpression";
  const generics =
    head?.type === "FieldExpression" ? undefined : isMethod ? `::${head.children.at(-1)?.text}` : head?.text;
  return made.kind === "call" && generics?.includes("<") ? { ...made, generics } : made;
}

function struct(node: Node): Expr {
  const [type = node, fields] = node.named;
  const args = (fields?.named ?? []).map((field): Item => {
    const written = optional(field, field.children.at(-1));
    const value = field.children.some(isConditional) ? to.maybe(written) : written;
    return field.child("..") ? { value, isSpread: true } : { key: to.text(field, field.named[0]?.text ?? ""), value };
  });
  return make("call", node, { callee: pathExpression(type), args });
}

export function expression(node: Node): Expr {
  const { children } = node;
  const last = children.at(-1);
  const part = (position: number): Expr => optional(node, children.at(position));
  switch (node.type) {
    case "Identifier":
    case "ScopedIdentifier":
    case "self":
      return pathExpression(node);
    case "String":
    case "RawString":
      return make("text", node, { value: quotedText(node), isBytes: node.text.startsWith("b") });
    case "Integer":
    case "Float": {
      const [, digits = "", suffix] =
        (node.text.startsWith("0x") ? /^(.*?)([iu]\w+)?$/ : /^(.*?)([iuf](?:\d+|size))?$/).exec(node.text) ?? [];
      return to.typed(to.constant(node, Number(digits.replaceAll("_", ""))), suffix);
    }
    case "Boolean":
      return to.constant(node, node.text === "true");
    case "UnitExpression":
      return to.typed(to.constant(node, null), "()");
    case "Block":
      return make("block", node, { body: statementsOf(node), isScope: true });
    case "ExpressionStatement": {
      const inner = children.find(({ type }) => type !== "Attribute");
      const value = optional(node, inner);
      return last?.type === ";" ? to.block(node, [value, to.constant(node, null)]) : value;
    }
    case "AsyncBlock":
      // Like a closure, it runs when something asks for it, and `?` leaves only the block.
      return to.call(node, functionOf(node, "", expression), []);
    case "UnsafeBlock":
      return part(-1);
    case "ReferenceExpression": {
      const target = part(-1);
      return target.kind === "name" && node.child("mut") ? { ...target, isBorrowed: true } : target;
    }
    case "TypeCastExpression":
      return to.typed(to.block(node, [part(0)]), last?.text);
    case "AwaitExpression":
    case "GenericFunction":
      return part(0);
    case "ParenthesizedExpression":
      return part(1);
    case "TryExpression":
      return to.method(node, part(0), "?");
    case "UnaryExpression":
      if (children[0]?.text === "-") return to.negated(node, part(-1));
      return children[0]?.text === "!" ? to.not(node, part(-1)) : part(-1);
    case "BinaryExpression":
    case "AssignmentExpression":
      return binary(node);
    case "FieldExpression": {
      const of = part(0);
      return last?.type === "Integer" ? to.nth(node, of, Number(last.text)) : to.member(node, of, last?.text ?? "");
    }
    case "IndexExpression": {
      const of = part(0);
      if (node.child("RangeExpression")) return to.method(node, of, "#slice");
      return make("index", node, { of, key: part(2) });
    }
    case "CallExpression":
      return call(node);
    case "StructExpression":
      return struct(node);
    case "TupleExpression":
    case "ArrayExpression":
      return listOf(node, expression);
    case "ClosureExpression":
      return functionOf(node, "", expression);
    case "MacroInvocation":
      return macro(node, expression);
    case "LetDeclaration":
      return letTest(node);
    case "LetChain":
      return to.logic(node, "and", statementsOf(node));
    case "IfExpression": {
      const otherwise = node.after("else");
      return to.choice(node, part(1), part(2), otherwise && expression(otherwise));
    }
    case "MatchExpression":
      return match(node);
    case "WhileExpression":
      return make("loop", node, { head: optional(node, node.after("while")), body: part(-1) });
    case "LoopExpression":
      return make("loop", node, { head: to.constant(node, true), body: part(-1) });
    case "ForExpression": {
      const head = binding(node, node.after("for"), to.each(optional(node, node.after("in"))));
      return make("loop", node, { head, body: part(-1) });
    }
    case "ReturnExpression":
      return to.exit(node, "return", children[1] && expression(children[1]));
    case "BreakExpression":
    case "ContinueExpression":
      return make("exit", node, {
        how: node.type === "BreakExpression" ? "break" : "continue",
        value: to.other(node, statementsOf(node)),
        hasLabel: !!node.child("LoopLabel"),
      });
    default:
      return item(node, expression) ?? to.other(node, statementsOf(node));
  }
}
