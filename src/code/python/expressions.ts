import * as to from "../build";
import { type Expr, type Item, make, methodIn, type Parameter, type Place, writtenName } from "../syntax";
import { type Node, quotedText, split } from "../tree";

const inside = (node: Node): Node[] => node.children.slice(1, -1);

const slice = (at: Place, of: Expr): Expr => to.method(at, of, "#slice");

/** `a, *b` with no brackets around it, or a single expression. */
export function expressionList(at: Place, nodes: readonly Node[]): Expr {
  const isTuple = nodes.some(({ type }) => type === "," || type === "*");
  if (isTuple) return make("collection", at, { form: "tuple", items: split(nodes, ",").map(item) });
  return nodes[0] ? expression(nodes[0]) : to.constant(at, null);
}

/** The only call that can be a target is a slice, which takes new items. */
export function assignment(at: Place, target: Expr, value: Expr, declares = false): Expr {
  const sliced = methodIn(target)?.of;
  if (sliced) return to.method(at, sliced, "extend", value);
  if (target.kind === "member" && target.name === "__dict__")
    return to.assign(at, to.other(target, [target.of]), value);
  if (target.kind !== "collection") return make("assign", at, { target, value, declares });
  const isInOrder = !target.items.some(({ isSpread }) => isSpread);
  const itemOf = (held: Expr, index: number): Expr => (isInOrder ? to.nth(at, held, index) : to.each(held));
  return to.withValue(at, value, (held) =>
    target.items.map((part, index) =>
      assignment(at, part.value, part.isSpread ? slice(at, held) : itemOf(held, index), declares),
    ),
  );
}

/** The part of a loop or a comprehension from its variables to what it loops over. */
export function loopHead(at: Place, nodes: readonly Node[]): Expr {
  const middle = nodes.findIndex(({ type }) => type === "in");
  const over = expressionList(at, nodes.slice(middle + 1));
  return assignment(at, expressionList(at, nodes.slice(0, middle)), to.each(over), true);
}

function item(nodes: readonly Node[]): Item {
  const [first, second, third] = nodes as [Node, ...Node[]];
  if (second && /^\*\*?$/.test(first.type)) return { value: expression(second), isSpread: true };
  if (third && second?.type === ":") return { key: expression(first), value: expression(third) };
  if (!third || second?.type !== "AssignOp") return { value: expression(first) };
  const value = expression(third);
  return second.text === "=" ? { key: to.text(first, first.text), value } : { value: walrus(first, value) };
}

function walrus(variable: Node, value: Expr): Expr {
  return to.block(variable, [to.declare(variable, variable.text, value), to.name(variable, variable.text)]);
}

function comprehension(node: Node, form: "list" | "table"): Expr {
  const nodes = inside(node).filter(({ type }) => type !== "async");
  const [result, ...loops] = split(nodes, "for");
  if (!result) return to.other(node);
  const steps = loops.flatMap((loop) => {
    const [head = [], ...conditions] = split(loop, "if");
    return [loopHead(node, head), ...conditions.map((condition) => expressionList(node, condition))];
  });
  const only = item(result);
  // The item is made for some of the loop's values, or for none.
  const value = to.choice(node, to.logic(node, "and", [to.other(node), ...steps]), only.value, undefined);
  return make("collection", node, { form, items: [{ ...only, value }] });
}

export function argumentsOf(list: Node | undefined): Item[] {
  if (!list) return [];
  return list.child("for") ? [{ value: comprehension(list, "list") }] : split(inside(list), ",").map(item);
}

export function parametersOf(list: Node | undefined): Parameter[] {
  return split(list?.children.filter(({ type }) => type !== "(" && type !== ")") ?? [], ",").flatMap((nodes) => {
    const variable = nodes.find(({ type }) => type === "VariableName");
    const last = nodes.at(-1);
    const fallback = last && nodes.at(-2)?.type === "AssignOp" ? expression(last) : undefined;
    const gathers = nodes[0]?.type === "*" ? "positions" : nodes[0]?.type === "**" ? "keywords" : undefined;
    return variable ? [{ name: variable.text, fallback, gathers }] : [];
  });
}

function formatString(node: Node): Expr {
  const quote = /"""|'''|["']/.exec(node.text);
  const quoteLength = quote?.[0].length ?? 0;
  let from = node.start + (quote?.index ?? 0) + quoteLength;
  const parts: Expr[] = [];
  for (const hole of node.children.filter(({ type }) => type === "FormatReplacement")) {
    const values = hole.named.slice(0, 1).map(expression);
    parts.push(to.text(node, node.source.slice(from, hole.start)));
    parts.push(values[0] && hole.children.length === 3 ? values[0] : to.other(hole, values));
    from = hole.end;
  }
  return make("join", node, { parts: [...parts, to.text(node, node.source.slice(from, node.end - quoteLength))] });
}

const isLogic = (node: Node): boolean =>
  node.type === "UnaryExpression"
    ? node.children[0]?.type === "not"
    : node.type === "BinaryExpression" && /^(and|or)$/.test(node.children[1]?.type ?? "");

/** The grammar reads `not a or b` as `not (a or b)`, so the words are grouped again here. */
function logic(node: Node): Expr {
  const words = (part: Node): Node[] => (isLogic(part) ? part.children.flatMap(words) : [part]);
  const negated = (nodes: Node[]): Expr => {
    const operand = expressionList(node, nodes.slice(-1));
    return nodes.length % 2 === 0 ? to.not(node, operand) : operand;
  };
  const alternatives = split(words(node), "or").map((nodes) => to.logic(node, "and", split(nodes, "and").map(negated)));
  return to.logic(node, "or", alternatives);
}

function binary(node: Node): Expr {
  const left = expressionList(node, node.children.slice(0, 1));
  const right = expressionList(node, node.children.slice(-1));
  const op = inside(node)
    .map(({ text }) => text)
    .join(" ");
  if (/^(==|!=|is|is not)$/.test(op)) return to.equality(node, op === "==" || op === "is", left, right);
  if (op === "in") return to.test(node, "in", left, right);
  if (op === "not in") return to.not(node, to.test(node, "in", left, right));
  if (op === "+" || op === "|") return make("join", node, { op, parts: [left, right] });
  if (op !== "%" || left.kind !== "text") return make("other", node, { op, parts: [left, right] });
  return to.percentFormatted(left, right.kind === "collection" ? right.items.map(({ value }) => value) : [right]);
}

function call(node: Node): Expr {
  const callee = expressionList(node, node.children.slice(0, 1));
  const args = argumentsOf(node.child("ArgList"));
  // Printing to a file is no logging.
  const file = writtenName(callee) === "print" && args.find(({ key }) => key?.kind === "text" && key.value === "file");
  if (file && !/std(out|err)$/.test(writtenName(file.value))) {
    const printed = args.filter(({ key }) => !key);
    return to.call(node, to.member(node, file.value, "write"), printed);
  }
  if (callee.kind !== "member" || callee.name !== "format" || callee.of.kind !== "text")
    return to.call(node, callee, args);
  const named = new Map(args.map(({ key, value }) => [key?.kind === "text" ? key.value : "", value]));
  const positions = args.some(({ isSpread }) => isSpread) ? [] : args.map(({ value }) => value);
  return to.braceFormatted(callee.of, positions, (key) => named.get(key) ?? to.other(node));
}

function memberOrIndex(node: Node): Expr {
  const of = expressionList(node, node.children.slice(0, 1));
  const subscript = node.child("Subscript");
  if (!subscript) return to.member(node, of, node.child("PropertyName")?.text ?? "");
  if (subscript.child("Slice")) return slice(node, of);
  return make("index", node, { of, key: expressionList(subscript, inside(subscript)) });
}

export function expression(node: Node): Expr {
  if (isLogic(node)) return logic(node);
  const { children } = node;
  switch (node.type) {
    case "VariableName":
      return to.name(node, node.text);
    case "String":
      return make("text", node, { value: quotedText(node), isBytes: /^r?b/i.test(node.text) });
    case "FormatString":
      return formatString(node);
    case "ContinuedString":
      return make("join", node, { parts: children.map(expression) });
    case "Number":
      if (/j$/i.test(node.text)) return to.other(node);
      return make("constant", node, {
        value: Number(node.text.replaceAll("_", "")),
        isFloat: /^(?!0x).*[.e]/i.test(node.text),
      });
    case "UnaryExpression":
      return children[0]?.text === "-"
        ? to.negated(node, expressionList(node, children.slice(1)))
        : to.other(node, node.named.map(expression));
    case "Boolean":
      return to.constant(node, node.text === "True");
    case "None":
      return to.constant(node, null);
    case "MemberExpression":
      return memberOrIndex(node);
    case "CallExpression":
      return call(node);
    case "BinaryExpression":
      return binary(node);
    case "ParenthesizedExpression":
      return expressionList(node, inside(node));
    case "AwaitExpression":
      return expressionList(node, children.slice(1));
    case "NamedExpression":
      return children[0] ? walrus(children[0], expressionList(node, children.slice(2))) : to.other(node);
    case "TupleExpression":
    case "ArrayExpression":
    case "SetExpression":
    case "DictionaryExpression": {
      const form = node.type === "DictionaryExpression" ? "table" : "tuple";
      const isFrozen = node.type === "TupleExpression";
      return make("collection", node, { form, items: split(inside(node), ",").map(item), isFrozen });
    }
    case "ComprehensionExpression":
    case "ArrayComprehensionExpression":
    case "SetComprehensionExpression":
      return comprehension(node, "list");
    case "DictionaryComprehensionExpression":
      return comprehension(node, "table");
    case "ConditionalExpression": {
      const [then, condition, otherwise] = node.named.map(expression);
      return then && condition ? to.choice(node, condition, then, otherwise) : to.other(node);
    }
    case "LambdaExpression": {
      const body = to.exit(node, "return", expressionList(node, children.slice(-1)));
      return make("function", node, { name: "", parameters: parametersOf(node.child("ParamList")), body });
    }
    case "YieldStatement":
    case "YieldExpression": {
      const isFrom = children[1]?.type === "from";
      const value = expressionList(node, children.slice(isFrom ? 2 : 1));
      return make("yield", node, { value: isFrom ? to.each(value) : value });
    }
    default:
      return to.other(node, node.named.map(expression));
  }
}
