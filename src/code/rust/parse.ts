import { parser } from "@lezer/rust";
import { blanks, parseFile, parserFor, withLineFeeds } from "../tree";
import { statementsOf } from "./expressions";

export const syntaxOfRust = parserFor("rust", (text) => {
  // The grammar has no type arguments in a pattern, no C strings, and no `unsafe` before an attribute or an `extern` block.
  const input = withLineFeeds(text)
    .replace(/(?<=\b[A-Z]\w{0,80})::<[\w:, ]{1,80}>(?=\()/g, blanks)
    .replace(/(?<=[\s(])c(?=r?#*")/g, " ")
    .replace(/\bunsafe(?= extern "C" \{)/g, "      ");
  return parseFile(parser, input, text, statementsOf);
});
