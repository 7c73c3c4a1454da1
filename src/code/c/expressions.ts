import * as to from "../build";
import { type Expr, lastName, make } from "../syntax";
import { type Node, quotedText } from "../tree";
import { call, equals } from "./idioms";

export type Translate = (node: Node | undefined) => Expr;

/** The names of `a::b<T>::c`, less its template arguments. */
export function pathOf(node: Node): string[] {
  if (node.type === "DestructorName" || node.type === "OperatorName") return [node.text];
  if (node.children.length === 0) return node.type.endsWith("Identifier") ? [node.text] : [];
  return node.children.flatMap((child) => (child.type === "TemplateArgumentList" ? [] : pathOf(child)));
}

export const pathExpression = (node: Node): Expr => to.path(node, pathOf(node));

export function argumentsOf(list: Node | undefined, translate: Translate): Expr[] {
  return list?.children.filter(({ type }) => /^\w/.test(type)).map(translate) ?? [];
}

/** `std::cout << a << b` is a call that prints. */
function shifted(node: Node, left: Expr, right: Expr): Expr {
  const isPrint = left.kind === "call" && lastName(left.callee) === "print";
  if (isPrint || /^(cout|cerr|clog)$/.test(lastName(left)))
    return to.call(node, to.name(node, "print"), [...(isPrint ? left.args : []), { value: right }]);
  return to.method(node, left, "<<", right);
}

function binary(node: Node, translate: Translate): Expr {
  const [first = node, last = node] = [node.children[0], node.children.at(-1)];
  const [left, right] = [translate(first), translate(last)];
  const op = node.source.slice(first.end, last.start).replace(/\/\/.*|\/\*[\s\S]*?\*\/|\s/g, "");
  if (op === "==") return equals(node, left, right);
  if (op === "!=") return to.not(node, equals(node, left, right));
  if (/^(&&|and|\|\||or)$/.test(op)) return to.logic(node, op === "&&" || op === "and" ? "and" : "or", [left, right]);
  if (op === "<<") return shifted(node, left, right);
  if (op === ">>") return to.method(node, left, op, right);
  if (op === "=") return to.assign(node, left, right);
  const result = op.startsWith("+") ? make("join", node, { parts: [left, right] }) : to.other(node, [left, right]);
  return node.type === "AssignmentExpression" ? to.assign(node, left, result) : result;
}

function initializers(node: Node, translate: Translate): Expr {
  const items = node.named.map((item) => {
    const field = item.type === "InitializerPair" ? item.child("FieldDesignator") : undefined;
    return field
      ? { key: to.text(field, pathOf(field).join("")), value: translate(item.children.at(-1)) }
      : { value: translate(item) };
  });
  return make("collection", node, { form: items.some(({ key }) => key) ? "table" : "tuple", items });
}

/** Makes an object of a type from the arguments in `(...)` or `{...}`. */
export function construction(at: Node, type: Node, list: Node | undefined, translate: Translate): Expr {
  const given = list?.type === "InitializerList" ? initializers(list, translate) : undefined;
  const name = pathOf(type).at(-1) ?? "";
  if (given && /^(|vector|array|(unordered_)?(map|set)|list|deque|pair|tuple)$/.test(name)) return given;
  const args = given?.kind === "collection" ? given.items : to.itemsOf(argumentsOf(list, translate));
  return make("call", at, { callee: pathExpression(type), args });
}

function callOf(node: Node, translate: Translate): Expr {
  const [callee = node] = node.children;
  const template = callee.type === "TemplateFunction" ? callee : callee.child("TemplateFunction");
  const made =
    /\bmake_(unique|shared)\s*</.test(template?.text ?? "") && template?.child("TemplateArgumentList")?.named[0];
  if (made) return construction(node, made, node.child("ArgumentList"), translate);
  return call(node, translate(callee), argumentsOf(node.child("ArgumentList"), translate));
}

export function expression(node: Node, translate: Translate): Expr {
  const { children, named } = node;
  const last = children.at(-1);
  switch (node.type) {
    case "Identifier":
    case "ScopedIdentifier":
    case "TemplateFunction":
      return pathExpression(node);
    case "this":
      return to.name(node, "this");
    case "String":
      return to.text(node, quotedText(node));
    case "RawString":
      return to.text(node, quotedText(node).replace(/^\w*\(|\)\w*$/g, ""));
    case "ConcatenatedString":
      return make("join", node, { parts: named.map(translate) });
    case "Number":
      return to.constant(node, Number(node.text));
    case "True":
    case "False":
      return to.constant(node, node.type === "True");
    case "Null":
    case "NULL":
    case "nullptr":
      return to.constant(node, null);
    case "UserDefinedLiteral":
      return translate(children[0]);
    case "ParenthesizedExpression":
      return translate(children[1]);
    case "CastExpression":
      return translate(last);
    case "PointerExpression": {
      const of = translate(last);
      if (of.kind === "name" && node.text.startsWith("&")) return { ...of, isBorrowed: true };
      // `&text[0]` is the text.
      return of.kind === "index" && of.key.kind === "constant" && of.key.value === 0 ? of.of : of;
    }
    case "UnaryExpression":
      return /^(!|not\b)/.test(node.text) ? to.not(node, translate(last)) : to.other(node, [translate(last)]);
    case "UpdateExpression":
      return to.assign(node, translate(named[0]), to.other(node, named.map(translate)));
    case "BinaryExpression":
    case "AssignmentExpression":
      return binary(node, translate);
    case "ConditionalExpression":
      return to.choice(node, translate(named[0]), translate(named[1]), translate(named[2]));
    case "FieldExpression":
      return to.member(node, translate(children[0]), pathOf(last ?? node).at(-1) ?? "");
    case "SubscriptExpression":
      return make("index", node, { of: translate(children[0]), key: translate(children[2]) });
    case "CallExpression":
      return callOf(node, translate);
    case "NewExpression":
    case "CompoundLiteralExpression":
      return construction(
        node,
        named[0] ?? node,
        node.child("ArgumentList") ?? node.child("InitializerList"),
        translate,
      );
    case "InitializerList":
      return initializers(node, translate);
    default:
      return to.other(node, named.map(translate));
  }
}
