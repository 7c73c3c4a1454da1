import { parser } from "@lezer/cpp";
import * as to from "../build";
import { TOKENS } from "../lexical/tokens";
import { type Expr, make, type Syntax } from "../syntax";
import { blanks, parseFile, withLineFeeds } from "../tree";
import { translate } from "./statements";

const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;

/** A macro that names a text is a constant. One that sends or reads an event hides what we look for. */
function definitions(directive: string, start: number): Expr[] {
  const [, name, rest = ""] = /^\s*#\s*define\s+(\w+)([\s\S]*)/.exec(directive) ?? [];
  if (name === undefined) return [];
  const at = { start, end: start + directive.trimEnd().length };
  const value = /^\s+\(?"([^"]*)"\)?\s*$/.exec(rest)?.[1];
  if (value !== undefined) return [to.declare(at, name, to.text(at, value))];
  return /send_\w*output|read_dora|input_id/.test(rest) ? [make("unread", at, { what: `the macro \`${name}\`` })] : [];
}

/** Both sides of an `#if` are read, as if each might be compiled. */
export function parseC(text: string): Syntax {
  const defined: Expr[] = [];
  const input = withLineFeeds(text)
    .replace(TOKENS.c, (token, string?: string) => string ?? blanks(token))
    .replace(DIRECTIVE, (directive, start: number) => {
      defined.push(...definitions(directive, start));
      return blanks(directive);
    })
    // The grammar refuses `~` before a name in capitals.
    .replace(/(?<=[=&|(] ?)~/g, "-");
  return parseFile(parser, input, text, (root) => [...defined, ...root.named.map(translate)]);
}
