import * as to from "../build";
import { type Arm, type Expr, make } from "../syntax";
import { namesInMacro } from "../tokens";
import type { Node } from "../tree";
import { classOf, declaration, declaredName, functionOf, rangeHead } from "./declarations";
import { expression } from "./expressions";
import { equals } from "./idioms";

function condition(clause: Node): Expr {
  const last = clause.named.at(-1);
  const declared = last?.type === "Declaration" ? [to.name(last, declaredName(last))] : [];
  return to.block(clause, [...clause.named.map(translate), ...declared]);
}

function switchOf(node: Node): Expr {
  const arms = (subject: Expr): Arm[] => {
    const made: Arm[] = [];
    let labels: Expr[] = [];
    let fallback: Arm | undefined;
    for (const clause of node.child("CompoundStatement")?.named ?? []) {
      const statements = clause.named;
      const label = clause.child("case") && statements.shift();
      if (label) labels.push(equals(label, subject, translate(label)));
      if (label && statements.length === 0) continue;
      // A loop that runs once gives `break` something to leave.
      const body = make("loop", clause, {
        head: to.constant(clause, true),
        body: to.block(clause, [...statements.map(translate), to.exit(clause, "break")]),
      });
      if (clause.child("default")) fallback = { test: undefined, body };
      else made.push({ test: to.logic(clause, "or", labels), body });
      labels = [];
    }
    return fallback ? [...made, fallback] : made;
  };
  return to.withValue(node, translate(node.child("ConditionClause")), (held) => [
    make("branch", node, { arms: arms(held) }),
  ]);
}

/** What stands under an `#if` may be left out of the build. A variable then means the earlier one of its name. */
function conditionally(code: Expr): Expr {
  if (code.kind === "block") return to.block(code, code.body.map(conditionally));
  if (code.kind !== "assign" || !code.declares) return to.maybe(code);
  return make("assign", code, { ...code, value: to.maybe(code.value, code.target) });
}

/** The grammar reads `ON(button) { ... }` as a function, but no function stands inside another. */
function macroWithBody(node: Node): Expr {
  const body = node.children.at(-1) ?? node;
  const [macro = "", ...args] = namesInMacro(node.source.slice(node.start, body.start), "c");
  const test = to.call(node, to.name(node, macro), to.itemsOf(args.map((arg) => to.name(node, arg))));
  return to.choice(node, test, translate(body), undefined);
}

function statementsOf({ named, start, source }: Node): Expr[] {
  let [depth, from] = [0, start];
  return named.map((statement) => {
    for (const [word] of source.slice(from, statement.start).matchAll(/#\s*(?:if|endif)/g))
      depth += word.endsWith("endif") ? -1 : 1;
    from = statement.end;
    const code = statement.type === "FunctionDefinition" ? macroWithBody(statement) : translate(statement);
    return depth > 0 ? conditionally(code) : code;
  });
}

export function translate(node: Node | undefined): Expr {
  if (!node) return to.other({ start: 0, end: 0 });
  const { children, named } = node;
  switch (node.type) {
    case "CompoundStatement":
      return make("block", node, { body: statementsOf(node), isScope: true });
    case "CommaExpression":
      return to.block(node, named.map(translate));
    case "ExpressionStatement":
      return to.block(node, [...named.map(translate), to.constant(node, null)]);
    case "LinkageSpecification":
    case "TemplateDeclaration":
    case "LabeledStatement":
      return translate(children.at(-1));
    case "NamespaceDefinition": {
      const names = node.children
        .filter(({ type }) => /Identifier$/.test(type))
        .flatMap(({ text }) => text.split("::"));
      return to.block(node, [
        ...names.map((name) => to.declare(node, name, make("namespace", node, {}))),
        translate(children.at(-1)),
      ]);
    }
    case "FunctionDefinition":
    case "LambdaExpression":
      return functionOf(node, translate);
    case "ClassSpecifier":
    case "StructSpecifier":
      return classOf(node, translate);
    case "Declaration":
    case "FieldDeclaration":
    case "TypeDefinition":
      return declaration(node, translate);
    case "ConditionClause":
      return condition(node);
    case "IfStatement": {
      const otherwise = node.after("else");
      return to.choice(
        node,
        translate(node.child("ConditionClause")),
        translate(node.after("ConditionClause")),
        otherwise && translate(otherwise),
      );
    }
    case "SwitchStatement":
      return switchOf(node);
    case "WhileStatement":
      return make("loop", node, { head: translate(named[0]), body: translate(named[1]) });
    case "DoStatement":
      return make("loop", node, { head: to.other(node), body: to.block(node, named.map(translate)) });
    case "ForStatement":
      return make("loop", node, {
        head: to.block(node, [...named.slice(0, -1).map(translate), to.other(node)]),
        body: translate(children.at(-1)),
      });
    case "ForRangeLoop":
      return make("loop", node, { head: rangeHead(node, translate), body: translate(children.at(-1)) });
    case "TryStatement": {
      const handlers = children
        .filter(({ type }) => type === "CatchClause")
        .map((clause) => translate(clause.children.at(-1)));
      return make("try", node, { body: translate(node.child("CompoundStatement")), handlers, catches: [""] });
    }
    case "ReturnStatement":
      return to.exit(node, "return", named[0] && translate(named[0]));
    case "ThrowStatement":
      return to.exit(node, "raise", to.other(node, named.map(translate)));
    case "GotoStatement":
      return make("unread", node, { what: "a `goto`" });
    case "BreakStatement":
    case "ContinueStatement":
      return to.exit(node, node.type === "BreakStatement" ? "break" : "continue");
    default:
      return expression(node, translate);
  }
}
