import { parser } from "@lezer/cpp";
import type { SourceFile } from "../../source/file";
import * as to from "../build";
import { type Expr, make, type Syntax } from "../syntax";
import { namesInMacro, TOKENS } from "../tokens";
import { blanks, parseFile, parserFor, withLineFeeds } from "../tree";
import { translate } from "./statements";

const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;

/** A macro that names a text is a constant. Any other is not expanded, and must not hide a send or a read of an event. */
function definition(directive: string, start: number, isDefault: (name: string) => boolean): Expr[] {
  const [, name, parameters = "", body = ""] = /^\s*#\s*define\s+(\w+)(\([^)]*\))?([\s\S]*)/.exec(directive) ?? [];
  if (name === undefined) return [];
  const at = { start, end: start + directive.trimEnd().length };
  const value = parameters ? undefined : /^\s+\(?"([^"]*)"\)?\s*$/.exec(body)?.[1];
  if (value !== undefined)
    return [to.declare(at, name, isDefault(name) ? to.maybe(to.text(at, value), to.other(at)) : to.text(at, value))];
  if (/send_\w*output|read_dora|input_id/.test(body)) return [make("unread", at, { what: `the macro \`${name}\`` })];
  const own = new Set(namesInMacro(parameters, "c"));
  const names = namesInMacro(body, "c").filter((each) => !own.has(each));
  return names.length > 0 ? [to.declare(at, name, make("macro", at, { names }))] : [];
}

/** Both sides of an `#if` are read, as if each might be compiled. */
const parse = parserFor("c", (text) => {
  const defined: Expr[] = [];
  // The build may define a name that the file first tests for.
  const tested = new Set<string>();
  const input = withLineFeeds(text)
    .replace(TOKENS.c, (token, string?: string) => string ?? blanks(token))
    .replace(DIRECTIVE, (directive, start: number) => {
      if (/^\s*#\s*(el)?if/.test(directive)) for (const name of namesInMacro(directive, "c")) tested.add(name);
      defined.push(...definition(directive, start, (name) => tested.has(name)));
      return blanks(directive);
    })
    // The grammar refuses `~` before a name in capitals.
    .replace(/(?<=[=&|(] ?)~/g, "-");
  return parseFile(parser, input, text, (root) => [...defined, ...root.named.map(translate)]);
});

/** A file that has nothing to do with dora loses only its own functions, which then count as a library's. */
export function syntaxOfC(file: SourceFile): Syntax {
  return /dora/i.test(file.text) ? parse(file) : { body: parse(file).body };
}
