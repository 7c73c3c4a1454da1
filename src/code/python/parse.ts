import { TOKENS } from "../lexical/tokens";
import type { Syntax } from "../syntax";
import { blanks, parseFile, withLineFeeds } from "../tree";
import { grammar } from "./grammar";
import { statementsOf } from "./statements";

/** Respells, at the same offsets, the valid Python that the grammar refuses. Names and texts are read from the original. */
function forGrammar(text: string): string {
  return withLineFeeds(text)
    .replace(TOKENS.python, (token) => (token.startsWith("#") ? blanks(token) : token))
    .replace(/^[ \t\f]+$/gm, (indent) => "\n".repeat(indent.length))
    .replace(/\byield(?= *[\n)])/g, "None ")
    .replace(/(?<![\w.])(\d+)\.(?![\w.])/g, "$10")
    .replace(/( as \w+)\.(?=\w+ *[:,])/g, "$1_")
    .replace(/(\bfor [\w, ]{0,80})\*(?=\w)/g, "$1 ")
    .replace(/^( *with )\(([^:]{1,500}? as \w+),?(\s*)\):/gm, (all, start: string, items: string) =>
      `${start} ${items.replaceAll("\n", " ")}`.padEnd(all.length - 1).concat(":"),
    )
    .concat("\n");
}

export function parsePython(text: string): Syntax {
  return parseFile(grammar, forGrammar(text), text, (root) => statementsOf(root, { outer: [], isClass: false }));
}
