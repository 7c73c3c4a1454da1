import { TOKENS } from "../tokens";
import { blanks, parseFile, parserFor, withLineFeeds } from "../tree";
import { grammar } from "./grammar";
import { statementsOf } from "./statements";

/** The grammar loses a dedent after some runs of blank lines, so they become spaces at the end of the line before. */
function withoutBlankLines(space: string, offset: number, text: string): string {
  const last = offset + space.length === text.length ? space.length : space.lastIndexOf("\n");
  return last <= 0 ? space : (offset === 0 ? "#" : " ").repeat(last) + space.slice(last);
}

/** Respells, at the same offsets, the valid Python that the grammar refuses. Names and texts are read from the original. */
function forGrammar(text: string): string {
  return withLineFeeds(text)
    .replace(TOKENS.python, (token) => (token.startsWith("#") ? blanks(token) : token))
    .replace(/\s{2,}/g, withoutBlankLines)
    .replace(/\byield(?= *[\n)])/g, "None ")
    .replace(/(?<![\w.])(\d+)\.(?![\w.])/g, "$10")
    .replace(/( as \w+)\.(?=\w+ *[:,])/g, "$1_")
    .replace(/(\bfor [\w, ]{0,80})\*(?=\w)/g, "$1 ")
    .replace(/^( *with )\(([^:]{1,500}? as \w+),?(\s*)\):/gm, (all, start: string, items: string) =>
      `${start} ${items.replaceAll("\n", " ")}`.padEnd(all.length - 1).concat(":"),
    )
    .concat("\n");
}

export const syntaxOfPython = parserFor("python", (text) =>
  parseFile(grammar, forGrammar(text), text, (root) => statementsOf(root, { outer: [], isClass: false })),
);
