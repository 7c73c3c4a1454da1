// The members that code asks of dora's `Node`, and that the oldest dora lacks. The rule knows which version judges.
import type { SourceFile } from "../../../source/file";
import type { State } from "../../analysis/state";
import { has } from "../../analysis/values";
import { NODE_METHODS } from "../../python/start/dora-api";
import { type Expr, exprsIn, writtenName } from "../../syntax";
import type { Step } from "../../walk/step";
import { type ApiCheck, expectsFailure, isOnly, mayCatch, someReached, spanOf, startsWithStatement } from "../steps";
import { looksFor } from "./event-uses";

const ASKS_VERSION = /dora\.__version__|version\(["']dora/;

/** The object that an expression asks for a member, and that member. `with` asks for `__enter__`. */
function requestIn(expr: Expr, file: SourceFile): [owner: Expr | undefined, member: string] | undefined {
  const member = expr.kind === "call" ? expr.callee : expr;
  if (member.kind === "member") return member.name.startsWith("__") ? undefined : [member.of, member.name];
  const first = expr.kind === "assign" ? expr.value : expr.kind === "block" ? expr.body[0] : undefined;
  return first && first.start > expr.start && startsWithStatement(expr, file) ? [first, "__enter__"] : undefined;
}

/** Whether the code adds this member, or asks first what the node is or has. */
function isProvidedFor(word: string, { visit }: Step, state: State): boolean {
  const asks = new RegExp(String.raw`\b(has|get|set)attr\([^\n]*["']${word}["']|\.${word} *=[^=]`);
  const inspects = (expr: Expr): boolean =>
    expr.kind === "call" &&
    /^(hasattr|isinstance|type)$/.test(writtenName(expr.callee)) &&
    expr.args.some(({ value }) => has(state.valuesOf(value), "node"));
  return (
    state.source.files.some(({ text }) => asks.test(text) || (NODE_METHODS.has(word) && ASKS_VERSION.test(text))) ||
    exprsIn(visit.routine.definition.body).some(inspects) ||
    someReached(state, (expr) => looksFor(expr, word, "node", state))
  );
}

export const nodeMethods: ApiCheck = {
  suspects(expr, state, file) {
    const [owner, word = ""] = requestIn(expr, file) ?? [];
    if (!owner || NODE_METHODS.get(word) === "0.3.5") return false;
    return has(state.valuesOf(owner), "node") && isOnly(owner, state, "node", "events");
  },
  confirm(step, state) {
    const { file } = step.visit.routine;
    const [owner = step.expr, word = ""] = requestIn(step.expr, file) ?? [];
    // Any `except` around a newer method may be there for an older dora.
    const isCaught = (NODE_METHODS.has(word) ? mayCatch : expectsFailure)(step, "AttributeError");
    const at = word === "__enter__" ? file.span(step.expr.start, owner.end) : spanOf(step);
    return isCaught || isProvidedFor(word, step, state) ? [] : [{ kind: "node method", word, at }];
  },
};
