import * as to from "../build";
import { type Arm, type Expr, make } from "../syntax";
import { type Node, split } from "../tree";
import { argumentsOf, assignment, expression, expressionList, loopHead, parametersOf } from "./expressions";
import { matches } from "./patterns";

interface Context {
  /** Collects the names that `global` and `nonlocal` declare. */
  readonly outer: string[];
  readonly isClass: boolean;
}

/** These change how a function is called, and hand it to nobody. */
const PLAIN_DECORATORS =
  /(^|\.)(staticmethod|classmethod|(cached_)?property|setter|abstractmethod|dataclass|define|frozen|attrs?\.s|final|unique|total_ordering|(lru_)?cache|wraps|override|no_grad|inference_mode)$/;

export function statementsOf(parent: Node, context: Context): Expr[] {
  return parent.named.map((node) => statement(node, context));
}

/** The parts of a compound statement: each keyword, what follows it, and its body. */
function clausesOf(node: Node, context: Context): { word: string; head: Node[]; body: Expr }[] {
  const clauses = [];
  let head: Node[] = [];
  for (const child of node.children) {
    if (child.type === "Body") {
      clauses.push({
        word: head[0]?.type ?? "",
        head: head.slice(1),
        body: to.block(child, statementsOf(child, context)),
      });
      head = [];
    } else if (child.type !== "async") head.push(child);
  }
  return clauses;
}

function definition(node: Node, context: Context, decorators: readonly string[]): Expr {
  const name = node.child("VariableName")?.text ?? "";
  const isClass = node.type === "ClassDefinition";
  const inner: Context = { outer: [], isClass };
  const body = statementsOf(node.child("Body") ?? node, inner);
  if (isClass) {
    const bases = argumentsOf(node.child("ArgList")).flatMap(({ key, value }) =>
      !key || (key.kind === "text" && key.value === "metaclass") ? [value] : [],
    );
    return to.declare(node, name, make("class", node, { name, bases, body }));
  }
  const isMethod = context.isClass && !decorators.includes("staticmethod");
  const receiver = !isMethod ? undefined : decorators.includes("classmethod") ? "class" : "instance";
  const role = decorators.some((decorator) => decorator.endsWith("property"))
    ? "property"
    : /^__\w+__$/.test(name) || decorators.some((decorator) => decorator.endsWith(".setter"))
      ? "implicit"
      : undefined;
  const parameters = parametersOf(node.child("ParamList"));
  const shape = { name, parameters, body: to.block(node, body), receiver, role, outer: inner.outer } as const;
  return to.declare(node, name, make("function", node, shape));
}

function decorated(node: Node, context: Context): Expr {
  const target = node.children.at(-1) ?? node;
  const decorators = node.children.filter(({ type }) => type === "Decorator");
  const pathOf = (decorator: Node): string[] =>
    decorator.children.filter(({ type }) => type === "VariableName").map(({ text }) => text);
  const paths = decorators.map((decorator) => pathOf(decorator).join("."));
  const name = target.child("VariableName")?.text ?? "";
  const uses = decorators.flatMap((decorator, index) => {
    if (PLAIN_DECORATORS.test(paths[index] ?? "")) return [];
    const path = to.path(decorator, pathOf(decorator));
    const list = decorator.child("ArgList");
    const callee = list ? to.call(decorator, path, argumentsOf(list)) : path;
    return [to.declare(decorator, name, to.call(decorator, callee, [{ value: to.name(target, name) }]))];
  });
  return to.block(node, [definition(target, context, paths), ...uses]);
}

function imports(node: Node): Expr {
  const [from = [], names = from] = split(node.children, "import");
  const isFrom = from[0]?.type === "from";
  const words = (nodes: Node[]): string[] =>
    nodes.filter(({ type }) => type === "VariableName").map(({ text }) => text);
  const base = isFrom ? words(from) : [];
  const level = isFrom ? (/^from([\s.]*)/.exec(node.text)?.[1]?.replace(/\s/g, "").length ?? 0) : 0;
  if (node.child("*")) return make("import", node, { level, path: base, isStar: true });
  const bindings = split(names, ",").flatMap((nodes) => {
    const [path = [], alias] = split(nodes, "as").map(words);
    const whole = make("import", node, { level, path: [...base, ...path], endsInName: isFrom });
    if (alias || path.length === 1) return [to.declare(node, (alias ?? path)[0] ?? "", whole)];
    return [whole, to.declare(node, path[0] ?? "", make("import", node, { level, path: path.slice(0, 1) }))];
  });
  return to.block(node, bindings);
}

function assignments(node: Node, context: Context): Expr {
  const sides = split(
    node.children.filter(({ type }) => type !== "TypeDef"),
    "AssignOp",
  ).map((nodes) => expressionList(node, nodes));
  const [target, ...rest] = sides;
  const value = rest.at(-1);
  if (!target) return to.other(node);
  // In a class, a bare annotation declares a field.
  if (!value) return to.block(node, context.isClass ? [assignment(node, target, to.constant(node, null))] : []);
  if (sides.length === 2) return assignment(node, target, value);
  return to.withValue(node, value, (held) => sides.slice(0, -1).map((side) => assignment(node, side, held)));
}

function match(node: Node, context: Context): Expr {
  const arms = (subject: Expr): Arm[] =>
    (node.child("MatchBody")?.named ?? []).map((clause) => {
      const guard = clause.child("Guard")?.named.map(expression) ?? [];
      const pattern = clause.named.slice(0, 1).map((first) => matches(first, subject));
      const body = clause.child("Body");
      return {
        test: to.logic(clause, "and", [...pattern, ...guard]),
        body: to.block(clause, body ? statementsOf(body, context) : []),
      };
    });
  const subject = expressionList(node, node.children.slice(1, -1));
  return to.withValue(node, subject, (held) => [make("branch", node, { arms: arms(held) })]);
}

/** The last name of each exception class, or the empty name that stands for any. */
function exceptionsIn(nodes: readonly Node[]): string[] {
  const written = nodes.map(({ text }) => text).join();
  return written.match(/\w+\b(?!\.)/g) ?? [""];
}

function compound(node: Node, context: Context): Expr {
  const clauses = clausesOf(node, context);
  const [first, ...rest] = clauses;
  if (!first) return to.other(node);
  const bodies = (wanted: RegExp): Expr[] => rest.filter(({ word }) => wanted.test(word)).map(({ body }) => body);
  if (node.type === "IfStatement") {
    const arms = clauses.map(({ head, body }) => ({
      test: head.length > 0 ? expressionList(node, head) : undefined,
      body,
    }));
    return make("branch", node, { arms });
  }
  if (node.type === "TryStatement") {
    const body = to.block(node, [first.body, ...bodies(/else/)]);
    const catches = rest.flatMap(({ word, head }) =>
      word === "except" ? exceptionsIn(split(head, "as")[0] ?? []) : [],
    );
    const tried = make("try", node, { body, handlers: bodies(/except/), catches });
    // The last part runs even when the body returns.
    const [last] = bodies(/finally/);
    if (!last) return tried;
    const handlers = [to.block(last, [last, to.exit(last, "raise")])];
    return to.block(node, [make("try", node, { body: tried, handlers, catches: [] }), last]);
  }
  if (node.type === "WithStatement") {
    const opened = split(first.head, ",").map((nodes) => {
      const [value = to.other(node), target] = split(nodes, "as").map((side) => expressionList(node, side));
      return target ? assignment(node, target, to.method(value, value, "__enter__"), true) : value;
    });
    const guard = first.head.find(({ text }) => text.includes("suppress("));
    const catches = guard ? exceptionsIn(guard.child("ArgList")?.named ?? []) : [];
    return to.block(node, [
      ...opened,
      guard ? make("try", node, { body: first.body, handlers: [to.block(node, [])], catches }) : first.body,
    ]);
  }
  const head = node.type === "ForStatement" ? loopHead(node, first.head) : expressionList(node, first.head);
  const otherwise = bodies(/else/).map((body) => (/\bbreak\b/.test(node.text) ? to.maybe(body) : body));
  return to.block(node, [make("loop", node, { head, body: first.body }), ...otherwise]);
}

function statement(node: Node, context: Context): Expr {
  const { children } = node;
  switch (node.type) {
    case "ExpressionStatement":
      return expressionList(node, children);
    case "StatementGroup":
      return to.block(node, statementsOf(node, context));
    case "AssignStatement":
      return assignments(node, context);
    case "UpdateStatement": {
      const op = node.child("UpdateOp")?.text.slice(0, -1) ?? "+";
      const parts = split(children, "UpdateOp").map((nodes) => expressionList(node, nodes));
      const value = make("join", node, { op, parts, isInPlace: true });
      return to.assign(node, expressionList(node, children.slice(0, 1)), value);
    }
    case "ImportStatement":
      return imports(node);
    case "FunctionDefinition":
    case "ClassDefinition":
      return definition(node, context, []);
    case "TypeDefinition":
      return to.declare(node, node.child("VariableName")?.text ?? "", to.other(node));
    case "DecoratedStatement":
      return decorated(node, context);
    case "IfStatement":
    case "TryStatement":
    case "WithStatement":
    case "ForStatement":
    case "WhileStatement":
      return compound(node, context);
    case "MatchStatement":
      return match(node, context);
    case "ReturnStatement":
      return to.exit(node, "return", expressionList(node, children.slice(1)));
    case "RaiseStatement":
      // To raise the class is to call it, which tells a clean exit from a failure.
      if (node.named[0]?.text === "SystemExit")
        return to.exit(node, "raise", to.call(node, to.name(node, "SystemExit"), []));
      return to.exit(node, "raise", to.other(node, node.named.map(expression)));
    case "AssertStatement": {
      const [condition = to.other(node), ...message] = node.named.map(expression);
      return to.choice(node, to.not(node, condition), to.exit(node, "raise", to.other(node, message)), undefined);
    }
    case "BreakStatement":
    case "ContinueStatement":
      return to.exit(node, node.type === "BreakStatement" ? "break" : "continue");
    case "DeleteStatement":
      return assignment(node, expressionList(node, children.slice(1)), to.constant(node, null));
    case "ScopeStatement":
      for (const { text } of node.named) context.outer.push(text);
      return to.block(node, []);
    default:
      return expression(node);
  }
}
