import * as to from "../build";
import { type Expr, make } from "../syntax";
import { type Node, quotedText } from "../tree";

/** The names of `a::b::<T>::c`, less its type arguments. */
export function pathOf(node: Node): string[] {
  if (node.children.length === 0) return /^[\w#]+$/.test(node.text) && node.type !== "mut" ? [node.text] : [];
  return node.children.flatMap((child) => (child.type === "TypeArgList" ? [] : pathOf(child)));
}

export function pathExpression(node: Node): Expr {
  const path = pathOf(node);
  return path.length === 1 && path[0] === "None" ? to.constant(node, null) : to.path(node, path);
}

function variant(type: Node, subject: Expr): Expr {
  const path = pathOf(type).join(".");
  if (/(^|\.)(Some|Ok)$/.test(path)) return subject;
  return /(^|\.)(None|Err)$/.test(path) ? to.not(type, subject) : make("variant", type, { of: subject, path });
}

function tuple(pattern: Node, subject: Expr): Expr {
  const opening = pattern.children.findIndex(({ type }) => type === "(");
  const type = pattern.children[opening - 1];
  const parts = pattern.children.slice(opening + 1, -1).filter((part) => part.type !== ",");
  const isInOrder = !pattern.child("..");
  const partOf = (part: Node, index: number): Expr => {
    if (type?.text === "Err") return to.other(part);
    if (parts.length === 1 && !pattern.child(",")) return subject;
    return isInOrder ? to.nth(part, subject, index) : to.each(subject);
  };
  const tests = parts.map((part, index) => matches(part, partOf(part, index)));
  return to.logic(pattern, "and", type ? [variant(type, subject), ...tests] : tests);
}

function struct(pattern: Node, subject: Expr): Expr {
  const [type = pattern, fields] = pattern.named;
  const tests = (fields?.named ?? []).map((field) => {
    const value = to.member(field, subject, field.named[0]?.text ?? "");
    return matches(field.children.at(-1) ?? field, value);
  });
  return to.logic(pattern, "and", [variant(type, subject), ...tests]);
}

/** The test that a pattern makes of `subject`, with the names that it binds. */
export function matches(pattern: Node, subject: Expr): Expr {
  const { named, text } = pattern;
  const inner = (): Expr[] => named.map((part) => matches(part, subject));
  switch (pattern.type) {
    case "BoundIdentifier":
    case "Identifier":
    case "ScopedIdentifier": {
      // Only its spelling tells a constant or a variant from a new variable.
      const last = pathOf(pattern).at(-1) ?? "";
      if (/^[A-Z][A-Z\d_]*$/.test(last)) return to.test(pattern, "equals", subject, pathExpression(pattern));
      return /^[A-Z]/.test(last) ? variant(pattern, subject) : to.capture(pattern, text, subject);
    }
    case "LiteralPattern": {
      if (text === "true" || text === "false") return text === "true" ? subject : to.not(pattern, subject);
      const literal = text.includes('"') ? to.text(pattern, quotedText(pattern)) : to.other(pattern);
      return to.test(pattern, "equals", subject, literal);
    }
    case "TuplePattern":
      return tuple(pattern, subject);
    case "StructPattern":
      return struct(pattern, subject);
    case "OrPattern":
      return to.logic(pattern, "or", inner());
    case "CapturedPattern":
    case "MutPattern":
    case "RefPattern":
    case "ReferencePattern":
      return to.logic(pattern, "and", inner());
    case "_":
    case "..":
      return to.constant(pattern, true);
    default:
      return to.other(pattern, [subject, ...named.map((part) => matches(part, to.each(subject)))]);
  }
}
