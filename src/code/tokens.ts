// Tells strings and comments from the rest of a file, many times faster than a parser could.
import type { Language } from "./syntax";

// Each form also ends where the text ends, so that an unclosed one is not tried again from every later quote.
const line = (quote: string): string => String.raw`${quote}[^${quote}\\\r\n]*(?:\\\r?[^][^${quote}\\\r\n]*)*${quote}?`;
const triple = (quote: string): string => String.raw`${quote}{3}[^]*?(?:(?<![^\\]\\)${quote}{3}|$)`;
const TRIPLE = `${triple('"')}|${triple("'")}`;
const CHARACTER = String.raw`'(?:\\[^][^'\n]{0,9}|[^'\\\n])'`;
const SLASHES = String.raw`//[^\r\n]*|/\*[^]*?(?:\*/|$)`;

/** The first group is a string. All else that matches is a comment, or a Python docstring with the break before it. */
export const TOKENS: Record<Language, RegExp> = {
  python: new RegExp(String.raw`#[^\r\n]*|(?:^|\n)[ \t]*r?(?:${TRIPLE})|(${TRIPLE}|${line('"')}|${line("'")})`, "g"),
  rust: new RegExp(String.raw`${SLASHES}|(\bb?r(#{0,9})"[^]*?(?:"\2|$)|"[^"\\]*(?:\\[^][^"\\]*)*"?|${CHARACTER})`, "g"),
  c: new RegExp(String.raw`${SLASHES}|(R"(\w{0,16})\([^]*?(?:\)\2"|$)|${line('"')}|${CHARACTER})`, "g"),
};

export function withoutComments(text: string, language: Language): string {
  return text.replace(TOKENS[language], "$1");
}

function withoutCommentsOrStrings(text: string, language: Language): string {
  return text.replace(TOKENS[language], "");
}

/** The names in a macro's definition, less its own `$name`s and the members of something else. */
export function namesInMacro(text: string, language: Language): string[] {
  return [...new Set(withoutCommentsOrStrings(text, language).match(/(?<![\w$.]|->)[a-z_]\w*(?:!(?!=))?/gi))];
}

const MAX_BRACKET_DEPTH = 100;
/** A file with more is a table of data, which would take seconds to parse. */
const MAX_COMMAS = 30_000;

/** What is wrong with a file that not even a parser should be given, if anything. */
export function plainProblem(text: string, language: Language): string | undefined {
  const marks = withoutCommentsOrStrings(text, language).replace(/[^()[\]{},]+/g, "");
  let rest = marks.replaceAll(",", "");
  if (marks.length - rest.length > MAX_COMMAS) return "holds too much data to follow";
  // Each round takes away at least the innermost level.
  for (let depth = 0; depth < MAX_BRACKET_DEPTH; depth++) {
    const shorter = rest.replace(/\(\)|\[\]|\{\}/g, "");
    if (shorter.length === rest.length) return rest === "" ? undefined : "could not be parsed";
    rest = shorter;
  }
  return "is nested too deeply";
}
