import type { Name } from "../names";
import { perSource, type Source } from "../source";
import { codeOf, nearStringsWhere, perName, spellsNearMiss } from "./strings";

const BEFORE_VARIABLE = /(?:getenv\(|environ(?:\[|\.get\()|env::var(?:_os)?\()\s*$/;
/** Any use of the environment but a read of one variable by its literal name. */
const OTHER_USE =
  /(?:getenv|environ|\bvar(?:_os)?)\b(?!(?:\(|\[|\.get\()\s{0,80}["']\w+["']\s{0,80}[,)\]])|(?<!env::)\bvar(?:_os)?\(/;

/** The strings that plainly name a variable, and of which this name is a near miss. */
export function nearVariables(source: Source, name: string): Name[] {
  return nearStringsWhere(source, name, (before) => BEFORE_VARIABLE.test(before));
}

const readsOnlyByLiteral = perSource(
  ({ files, language }) => !files.some((file) => OTHER_USE.test(codeOf(file, language))),
);

/** Where the code reads a variable by a name that it holds or computes, any string may be that name. */
export const mayReadNearMiss = perName(
  (source, name) =>
    spellsNearMiss(source, name) && (!readsOnlyByLiteral(source) || nearVariables(source, name).length > 0),
);

const DEMANDS = {
  python: /environ\[\s*(?:["'](\w+)["']|[\w.]+)\s*\](?!\s*=[^=])/g,
  rust: /\bvar(?:_os)?\(\s*(?:"(\w+)"|[\w:&]+)\s*\)\s*(?:\?|\.(?:unwrap|expect|context|with_context|wrap_err\w*|map_err)\()/g,
  c: undefined,
};

/** The variables that the code may fail without. One that a constant names is `undefined`. */
export const demandedEnv = perSource(({ files, language }) => {
  const pattern = DEMANDS[language];
  if (!pattern) return [];
  return files
    .filter(({ text }) => text.includes(language === "python" ? "environ[" : "env::"))
    .flatMap((file) => Array.from(codeOf(file, language).matchAll(pattern), (found): string | undefined => found[1]));
});
