import { fits, GAP, isNearMiss } from "../names";
import { perContent } from "../per-content";
import { perSource, type Source } from "../source";
import { codeOf, literalsIn, perName } from "./strings";

/** `event["id"]`, `input_id` or `id.as_str()`. */
export const ID = String.raw`(?:(?:\b|_)(?:id|id_str|topic)["']?[\])]?(?:\.as_str\(\))?)`;
const LITERAL = String.raw`["'][\w./-]+["']`;
const LIST = String.raw`[([{]{0,2}\s{0,80}(?:${LITERAL},?\s{0,80}){1,200}`;
const TESTS = new RegExp(
  [
    String.raw`${ID}(?: ?[=!]= ?| (?:not )?in (?=[([{])|(\.starts_?with|\.contains))(${LIST})`,
    `[(,] ?id=(${LITERAL})`,
    String.raw`(${LITERAL}) (?:not )?in (?:\w+\[["']|\w+_)?id\b`,
    String.raw`(?:\bcase |^[ \t]*)((?:${LITERAL}(?: ?\| ?)?){1,50})(?: =>| if .{1,200} =>|(?<=case .{1,200}):)`,
  ].join("|"),
  "gm",
);

/** The names and patterns that a file compares with something called an id. */
const testedIn = perContent((text, language, file) => {
  const tested: string[] = [];
  if (!/["']id["']|Input\b|input_id/.test(text)) return tested;
  for (const [, method, list, awaited, part, arm] of codeOf(file, language).matchAll(TESTS)) {
    for (const name of literalsIn(list ?? awaited ?? part ?? arm ?? ""))
      tested.push(part || method === ".contains" ? GAP + name + GAP : method ? name + GAP : name);
  }
  return tested;
});

export const showsTest = perName(({ files, language }, name) => {
  return files.some((file) => testedIn(file, language).some((pattern) => fits(pattern, name)));
});

export function testsNearMiss({ starts, language }: Source, name: string): boolean {
  return starts.some((file) => testedIn(file, language).some((tested) => isNearMiss(name, tested.replaceAll(GAP, ""))));
}

const PYTHON_TEST = String.raw`\w+\["id"\] == "\w+"|"\w+" in \w+\["id"\]`;
/** A Python `else` that ends a chain of tests of the id, and starts with real work. */
const WORKING_ELSE = new RegExp(
  String.raw`^( +)(?:el)?if (?:${PYTHON_TEST}):\n(?:\1 +\S.*\n| *\n){1,500}?\1else:\n +(?:\w+ = \w+[.[]|match metadata\[)`,
  "m",
);

export const showsCatchAll = perSource(
  ({ starts, language }) => language === "python" && starts.some((file) => WORKING_ELSE.test(codeOf(file, language))),
);

/**
 * How code takes its events in the usual way, what it may then do with an id and not depend on it, and what else could
 * test an id or hand it to code that does.
 */
const ID_USES = {
  python: {
    receives:
      /\bfor event in node:|^ *(?:event = )?(?:await )?node\.(?:next|recv_async)\(|def on_event\(\s*self,\s*(?:dora_)?event\b/m,
    harmless: /send_output\(\s*event\["id"\],|def on_event\([^)]{0,200}\)|print\(event\)/g,
    other:
      /["']id["']|\.id\b|[(,=]\s*(?:(?:dora_)?event|node)\s*[,)\n]|(?:\b|_)event(?:\[|\.get\()\w|[(,=] ?node\.(?:next|recv)(?<!event = node\.\w+)/,
  },
  rust: {
    receives: /Event::Input \{/,
    harmless:
      /\bid: (?:_|&?DataId)\b|\bid(?<=(?:\w\(|\{)(?:[\w\s,.&*]{0,400},)?\s{0,80}id)(?:\.clone\(\))?(?=\s{0,80}[,)}])/g,
    other:
      /\bid\b|(?:: |\()&?DataId\b(?!::)|: &?impl |\bfn \w+<|= (?:move )?\||[(,]\s*&?event\s*[,)](?<!(?:Some|Ok)\(event\))/,
  },
  c: undefined,
};

/** A node that never looks at an id, and hands neither its events nor itself to anything that could. */
export const showsNoTests = perSource(({ files, language }) => {
  const uses = ID_USES[language];
  if (!uses || !files.some(({ text }) => uses.receives.test(text))) return false;
  return !files.some((file) => uses.other.test(codeOf(file, language).replace(uses.harmless, "")));
});
