import * as to from "../build";
import { type Expr, make } from "../syntax";
import { type Node, split } from "../tree";
import { expressionList } from "./expressions";

/** The test that a `case` pattern makes of `subject`, with the names that it binds. */
export function matches(pattern: Node, subject: Expr): Expr {
  const { named, children } = pattern;
  const inner = (): Expr[] => named.map((part) => matches(part, subject));
  const itemAt = (key: Expr): Expr => make("index", key, { of: subject, key, isPattern: true });
  switch (pattern.type) {
    case "LiteralPattern":
      return to.equality(pattern, true, subject, expressionList(pattern, named));
    case "AttributePattern":
      return to.test(pattern, "equals", subject, dottedValue(pattern));
    case "CapturePattern":
    case "VariableName":
      return to.capture(pattern, pattern.text, subject);
    case "OrPattern":
      return to.logic(pattern, "or", inner());
    case "AsPattern":
      return to.logic(pattern, "and", inner());
    case "SequencePattern": {
      const isGroup = named.length === 1 && children[0]?.type === "(" && !pattern.child(",");
      const tests = named.map((part, index) => matches(part, isGroup ? subject : itemAt(to.constant(part, index))));
      return to.logic(pattern, "and", tests);
    }
    case "MappingPattern": {
      const tests = split(children.slice(1, -1), ",").flatMap(([key, rest, value]) =>
        key?.type === "**" && rest
          ? [matches(rest, subject)]
          : key && value
            ? [matches(value, itemAt(dottedValue(key)))]
            : [],
      );
      return to.logic(pattern, "and", tests);
    }
    default: {
      const parts = (pattern.child("PatternArgList") ?? pattern).named.map((part) =>
        matches(part, to.other(part, [subject])),
      );
      return to.other(pattern, [subject, ...parts]);
    }
  }
}

function dottedValue(pattern: Node): Expr {
  const [first, ...rest] = pattern.named;
  return rest.reduce((of, part) => to.member(pattern, of, part.text), expressionList(pattern, first ? [first] : []));
}
