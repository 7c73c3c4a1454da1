import type { SourceFile } from "../source/file";
import { plainProblem } from "./lexical/tokens";
import { perContent } from "./per-content";
import type { Language, Syntax } from "./syntax";

// Each grammar is a bundle of its own, which is loaded when a file first needs it.
const PARSERS: Record<Language, (text: string) => Syntax> = {
  python: (text) => (require("./python/parse") as typeof import("./python/parse")).parsePython(text),
  rust: (text) => (require("./rust/parse") as typeof import("./rust/parse")).parseRust(text),
  c: (text) => (require("./c/parse") as typeof import("./c/parse")).parseC(text),
};

export const syntaxOf: (file: SourceFile, language: Language) => Syntax = perContent((text, language) => {
  if (text.trim() === "") return { body: [] };
  const problem = plainProblem(text, language);
  return problem ? { body: [], problem } : PARSERS[language](text);
});
