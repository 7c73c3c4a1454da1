// The grammar leaves a macro's arguments as tokens. Most are expressions, so they are parsed again as such.
import { parser } from "@lezer/rust";
import * as to from "../build";
import { type Arm, type Expr, type Item, make, type Place } from "../syntax";
import { type Node, parseStrictly } from "../tree";
import { matches, pathOf } from "./patterns";

type Translate = (node: Node) => Expr;

/** Each level parses again all that is inside it. */
const MAX_LEVELS = 4;
let level = 0;

const RAISES = /^(panic|bail|unreachable|unimplemented|todo)$/;
const FORMATS = /^(format|format_args)$/;
/** Unless one of these has a call in it, only its variables matter. They are most of all macros. */
const MESSAGES = /^(e?print(ln)?|trace|debug|info|warn|error|eyre|anyhow)$/;
/** What a macro must not hide. */
export const DORA_WORDS = /\bsend_(output|service|stream)|\bEvent::Input\b/;

/** The statements that a stretch of the file makes with `before` and `after` around it. */
function reparse({ source }: Node, { start, end }: Place, before: string, after: string): Node[] | undefined {
  const opening = `fn f(){${before}`;
  const parsed = parseStrictly(
    parser,
    `${opening}${source.slice(start, end)}\n${after}}`,
    source,
    start - opening.length,
  );
  return parsed?.root?.children[0]?.child("Block")?.named;
}

const holesIn = (at: Place, format: string): Expr[] =>
  Array.from(format.matchAll(/\{([a-z_]\w*)/gi), (hole) => to.name(at, hole[1] ?? ""));

function namesIn(node: Node): Expr[] {
  if (node.type === "String") return holesIn(node, node.text);
  return node.type === "Identifier" || node.type === "self"
    ? [to.name(node, node.text)]
    : node.children.flatMap(namesIn);
}

/** The first comma outside of any brackets, strings and comments, from `start` on. */
function commaAfter(tokens: Node, start: number): number {
  return tokens.children.find((token) => token.type === "," && token.start >= start)?.start ?? tokens.end - 1;
}

/** `matches!(value, pattern)`. */
function patternTest(tokens: Node, translate: Translate): Expr | undefined {
  const comma = commaAfter(tokens, 0);
  const end = tokens.children.at(-2)?.type === "," ? (tokens.children.at(-2)?.start ?? 0) : tokens.end - 1;
  const value = reparse(tokens, { start: tokens.start + 1, end: comma }, "", "")?.[0];
  const arm = reparse(tokens, { start: comma + 1, end }, "match x{", "=>0}")?.[0]?.children[0]?.child("MatchBlock")
    ?.named[0];
  const pattern = arm?.children[0];
  if (!value || !pattern) return undefined;
  const guard = arm.child("Guard")?.named.map(translate) ?? [];
  return to.withValue(tokens, translate(value), (held) => [
    to.logic(tokens, "and", [matches(pattern, held), ...guard]),
  ]);
}

/** `select! { pattern = future => body, ... }`, where any arm may run. */
function selection(tokens: Node, translate: Translate): Expr | undefined {
  // The first arm stands for none being ready, so that no arm looks like the one that is always waited for.
  const arms: Arm[] = [{ test: to.other(tokens), body: to.block(tokens, []) }];
  let start = tokens.start + 1;
  for (const [index, arrow] of tokens.children.entries()) {
    if (arrow.type !== "=>") continue;
    const next = tokens.children[index + 1];
    const end = next?.type === "BracedTokens" ? next.end : commaAfter(tokens, arrow.end);
    start += /^[\s,]*(biased;)?/.exec(tokens.source.slice(start, arrow.start))?.[0].length ?? 0;
    const head = reparse(tokens, { start, end: Math.min(arrow.start, commaAfter(tokens, start)) }, "let ", ";")?.[0];
    const body = reparse(tokens, { start: arrow.end, end }, "", "")?.[0];
    if (!body) return undefined;
    const test = head ? to.logic(head, "and", [translate(head), to.other(head)]) : to.other(arrow);
    arms.push({ test, body: translate(body) });
    start = end;
  }
  return make("branch", tokens, { arms });
}

/** `[a, b]`, `(a, b)` or `[item; count]`. The count is no item. */
export function listOf(node: Node, translate: Translate): Expr {
  const parts = node.children.filter(({ type }) => /^\w/.test(type)).map(translate);
  if (!node.child(";")) return to.tuple(node, parts);
  return make("other", node, { op: "*", parts: [to.tuple(node, parts.slice(0, 1)), ...parts.slice(1)] });
}

/** A macro needs no `&mut` to change its arguments, as `write!` shows. */
const changeable = (args: readonly Expr[]): Item[] => args.map((value) => ({ value, isMutable: true }));

function withArguments(node: Node, name: string, args: Expr[]): Expr {
  const [first, ...rest] = args;
  if (name === "concat") return make("join", node, { parts: args });
  if (/^(assert|ensure)$/.test(name) && first)
    return to.choice(node, to.not(node, first), to.exit(node, "raise"), undefined);
  if (name === "assert_eq" && first && rest[0])
    return to.choice(node, to.equality(node, false, first, rest[0]), to.exit(node, "raise"), undefined);
  const isFormat = first?.kind === "text" && FORMATS.test(name);
  const named = new Map(
    rest.flatMap((arg) =>
      arg.kind === "assign" && arg.target.kind === "name" ? [[arg.target.name, arg.value] as const] : [],
    ),
  );
  const message = isFormat ? to.braceFormatted(first, rest, (key) => named.get(key) ?? to.name(first, key)) : undefined;
  const holes = args.flatMap((arg) => (arg.kind === "text" ? holesIn(arg, arg.value) : []));
  const call = to.call(node, to.name(node, `${name}!`), changeable([...args, ...holes]));
  // Another macro need not run its arguments.
  return message ?? (/^e?print(ln)?$/.test(name) ? call : to.maybe(call));
}

function understood(node: Node, name: string, tokens: Node, translate: Translate): Expr | undefined {
  if (name === "matches") return patternTest(tokens, translate);
  if (name.startsWith("select")) return selection(tokens, translate);
  const list = reparse(tokens, { start: tokens.start + 1, end: tokens.end - 1 }, "[", "]")?.[0]?.children[0];
  if (list && name === "vec") return listOf(list, translate);
  return list && withArguments(node, name, list.named.map(translate));
}

export function macro(node: Node, translate: Translate): Expr {
  const name = pathOf(node.children[0] ?? node).at(-1) ?? "";
  const tokens = node.children.find(({ type }) => type.endsWith("Tokens"));
  if (!tokens) return to.other(node);
  return RAISES.test(name)
    ? to.exit(node, "raise", invocation(node, "eyre", tokens, translate))
    : invocation(node, name, tokens, translate);
}

function invocation(node: Node, name: string, tokens: Node, translate: Translate): Expr {
  level++;
  try {
    const isWorthParsing =
      level <= MAX_LEVELS && (!MESSAGES.test(name) || /\w\(/.test(tokens.text) || DORA_WORDS.test(tokens.text));
    const expr = isWorthParsing ? understood(node, name, tokens, translate) : undefined;
    if (expr) return expr;
  } finally {
    level--;
  }
  if (DORA_WORDS.test(tokens.text)) return make("unread", node, { what: `the macro \`${name}!\`` });
  return to.call(node, to.name(node, `${name}!`), changeable(namesIn(tokens)));
}
