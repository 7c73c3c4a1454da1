// A quick look at the text, which spares most runs the parser. It can show that a name is in order, never that it is wrong.
import type { SourceFile } from "../source/file";
import { remembered } from "../source/memo";
import { plainProblem, withoutComments } from "./lexical/tokens";
import { fits, GAP, isNearMiss, type Name } from "./names";
import { perContent } from "./per-content";
import { perSource, type Source } from "./source";

const codeOf = perContent(withoutComments);

/** Many nodes, and each trial of a fix, ask the same of one source. */
function perName(ask: (source: Source, name: string) => boolean): (source: Source, name: string) => boolean {
  const answersOf = perSource((source) => remembered((name: string) => ask(source, name)));
  return (source, name) => answersOf(source)(name);
}

/** `event["id"]`, `input_id` or `id.as_str()`. */
const ID = String.raw`(?:(?:\b|_)(?:id|id_str|topic)["']?[\])]?(?:\.as_str\(\))?)`;
const LITERAL = String.raw`["'][\w./-]+["']`;
const LIST = String.raw`[([{]{0,2}\s{0,80}(?:${LITERAL},?\s{0,80}){1,200}`;
const TESTS = new RegExp(
  [
    String.raw`${ID}(?: ?[=!]= ?| (?:not )?in (?=[([{])|(\.starts_?with|\.contains))(${LIST})`,
    String.raw`(${LITERAL}) (?:not )?in (?:\w+\[["']|\w+_)id\b`,
    String.raw`(?:\bcase |^[ \t]*)((?:${LITERAL}(?: ?\| ?)?){1,50})(?: =>|(?<=case .{1,200}):)`,
  ].join("|"),
  "gm",
);

const literalsIn = (text: string): string[] => text.match(/(?<=["'])[\w./-]{1,200}(?=["'])/g) ?? [];

/** The names and patterns that a file compares with something called an id. */
const testedIn = perContent((text, language, file) => {
  const tested: string[] = [];
  if (!/["']id["']|Input\b|input_id/.test(text)) return tested;
  for (const [, method, list, part, arm] of codeOf(file, language).matchAll(TESTS)) {
    for (const name of literalsIn(list ?? part ?? arm ?? ""))
      tested.push(part || method === ".contains" ? GAP + name + GAP : method ? name + GAP : name);
  }
  return tested;
});

export const showsTest = perName(({ files, language }, name) => {
  return files.some((file) => testedIn(file, language).some((pattern) => fits(pattern, name)));
});

/** A Python `else` that ends a chain of tests of the id, and starts with real work. */
const WORKING_ELSE = /^( +)(?:el)?if \w+\["id"\] == "\w+":\n(?:\1 +\S.*\n| *\n){1,500}?\1else:\n +\w+ = \w+[.[]/m;

/** A Python node that never looks at an id, and hands neither its events nor itself to anything. */
export const showsNoTests = perSource(
  ({ files, starts, language }) =>
    language === "python" &&
    starts.some(({ text }) => text.includes("for event in node:")) &&
    files.every(({ text }) => !/["']id["']|\.id\b|[(,=]\s*(?:event|node)\s*[,)\n]|\bevent(?:\[|\.get\()\w/.test(text)),
);

export const showsCatchAll = perSource(
  ({ starts, language }) => language === "python" && starts.some((file) => WORKING_ELSE.test(codeOf(file, language))),
);

/** The text before each place where a file has this name as a string of its own. */
function textsBefore(name: string, file: SourceFile, { language }: Source): string[] {
  const spellings = [`"${name}"`, `'${name}'`].filter((spelling) => file.text.includes(spelling));
  return spellings.flatMap((spelling) =>
    codeOf(file, language)
      .split(spelling, 200)
      .slice(0, -1)
      .map((before) => before.slice(-120)),
  );
}

const IN_SEND = /send_(?:output|service|stream)\w*\(\s*(?:output_id=|DataId::from\()?$/;
const IN_KEY = /(?:[\w\]]\[|\.get\()$/;
const IN_TEST_OR_KEY = new RegExp(String.raw`(?:${ID} ?[=!]= ?|\w\[|\.get\()$`);

const sendsByVariable = perSource(
  ({ files, language }) =>
    files.some(({ text }) => text.includes("send_") && /send_\w+\(\s*[^\s"']/.test(text)) || language !== "python",
);

/** Whether a file that runs first has this name right in a call that sends. */
export function showsPlainSend(source: Source, name: string): boolean {
  return source.starts.some((file) => textsBefore(name, file, source).some((before) => IN_SEND.test(before)));
}

/** The same in any file. Where the code sends what a variable holds, any string that may get there counts too. */
export const showsSend = perName((source, name) => {
  const mayBeSent = (before: string): boolean =>
    IN_SEND.test(before) || (!IN_TEST_OR_KEY.test(before) && sendsByVariable(source));
  return source.files.some((file) => textsBefore(name, file, source).some(mayBeSent));
});

/** Whether the code has this name as a whole word in a string, or as a variable in capitals. */
export const spells = perName(({ files, language }, name) => {
  const escaped = name.replace(/\W/g, "\\$&");
  const word = new RegExp(/[a-z]/.test(name) ? `["',]${escaped}["',]` : String.raw`\b${escaped}\b`);
  return files.some((file) => file.text.includes(name) && word.test(codeOf(file, language)));
});

const literalsOf = perContent((text) => [...new Set(literalsIn(text))]);

export const spellsNearMiss = perName(({ files, language }, name) => {
  return files.some((file) => literalsOf(file, language).some((literal) => isNearMiss(name, literal)));
});

function nearStringsWhere(source: Source, name: string, isWanted: (before: string) => boolean): Name[] {
  const found = new Map<string, Name>();
  for (const file of source.files) {
    for (const text of literalsOf(file, source.language)) {
      if (found.has(text) || !isNearMiss(name, text)) continue;
      if (!textsBefore(text, file, source).some(isWanted)) continue;
      const start = Math.max(file.text.indexOf(`"${text}"`), file.text.indexOf(`'${text}'`));
      found.set(text, { text, at: file.span(start, start + text.length + 2) });
    }
  }
  return [...found.values()];
}

/** The strings in the code of which this name is a near miss, less the keys of tables. */
export function nearStrings(source: Source, name: string): Name[] {
  return nearStringsWhere(source, name, (before) => !IN_KEY.test(before));
}

/** The same, for the strings that plainly name a variable. */
export function nearVariables(source: Source, name: string): Name[] {
  return nearStringsWhere(source, name, (before) =>
    /(?:getenv\(|environ(?:\[|\.get\()|env::var(?:_os)?\()\s*$/.test(before),
  );
}

export function testsNearMiss({ starts, language }: Source, name: string): boolean {
  return starts.some((file) => testedIn(file, language).some((tested) => isNearMiss(name, tested)));
}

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

const NODE = /\bNode\(|\bclass Operator\b|Dora(?:Node|Operator)\b|init_dora_|dora_on_event|\bon_input\(/;

export const showsNode = perSource(
  ({ files, language }) =>
    files.some(({ text }) => /dora|class Operator|on_input/i.test(text)) &&
    files.some((file) => NODE.test(file.text) && NODE.test(codeOf(file, language))),
);

export const mentionsDora = perSource(({ files }) => files.some(({ text }) => /dora|Operator/i.test(text)));

const TAKES_EVENTS =
  /["'](?:type|id|value)["']|\bfor \w+ in \S*[Nn]ode|next\(|recv|next_event|on_(?:event|input)|Event::/;
const ACTS_ALONE = /Thread\(|thread::|spawn\(|try_recv|recv_timeout|next\((?:timeout|\d)/;

/** Code that takes no events, starts a thread, or waits only for a time can act with no input. */
export const showsOwnActivity = perSource(
  ({ files, starts, language }) =>
    !files.some(({ text }) => TAKES_EVENTS.test(text)) ||
    (language === "rust" ? files : starts).some((file) => ACTS_ALONE.test(codeOf(file, language))),
);

const problemOf = perContent(plainProblem);

/** What is plainly wrong with a file that runs first. */
export const problemAtStart = perSource(({ starts, language }) => {
  for (const file of starts) {
    const problem = problemOf(file, language);
    // Both sides of an `#if` may open a bracket that only one line closes.
    if (problem && (language !== "c" || problem !== "does not parse")) return `\`${file.name}\` ${problem}`;
  }
  return undefined;
});
