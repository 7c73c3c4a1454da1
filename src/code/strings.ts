// The strings and the words in capitals that a program spells, whether or not its files parse.
import { digestOf } from "../host/digest";
import type { SourceFile } from "../source/file";
import type { Files } from "../source/files";
import { memoize } from "../source/memo";
import { isNearMiss, type Name } from "./names";
import type { Source } from "./source";
import { TOKENS, withoutComments } from "./tokens";

/** What a string is used as, by the text before it. */
export type Use = "variable" | "key" | "other";

const BEFORE_VARIABLE = /(?:getenv\(|environ(?:\[|\.get\()|env::var(?:_os)?\()\s*$/;
/** The key of a table, or the type of an event. */
const BEFORE_KEY = /(?:[\w\]]\[|\.get\(|type\W{0,3} [=!]= )$/;

function spellingsIn(text: string, language: Source["language"]) {
  const strings = new Map<string, [text: string, use: Use, start: number, end: number]>();
  for (const { 1: literal, index } of text.matchAll(TOKENS[language])) {
    const name = literal && /^\w*["']([\w./-]{1,200})["']$/.exec(literal)?.[1];
    if (!name) continue;
    const before = text.slice(Math.max(0, index - 120), index);
    const use = BEFORE_VARIABLE.test(before) ? "variable" : BEFORE_KEY.test(before) ? "key" : "other";
    if (!strings.has(`${use} ${name}`)) strings.set(`${use} ${name}`, [name, use, index, index + literal.length]);
  }
  const words = withoutComments(text, language).match(/(?<=["',])[\w./-]{1,200}(?=["',])|\b[A-Z\d_]{1,200}\b/g);
  return { strings: [...strings.values()], words: [...new Set(words)] };
}

const spellingsOf = memoize((file: SourceFile, { language }: Source, files: Files) =>
  files.stored(["spellings", language, digestOf(file)], () => spellingsIn(file.text, language)),
);

/** Whether the code has this name as a whole word in a string, or as a variable in capitals. */
export function spells(source: Source, name: string, files: Files): boolean {
  return source.files.some((file) => file.text.includes(name) && spellingsOf(file, source, files).words.includes(name));
}

/** Whether the code has a word from which a library may make this variable and none of `others`, as `APP_RATE` from `rate`. */
export function hasWordFor(source: Source, variable: string, others: readonly Name[]): boolean {
  const makes = (word: string, name: string): boolean => `_${name.toLowerCase()}`.endsWith(`_${word}`);
  const words = source.files.flatMap(({ text }) => withoutComments(text, source.language).match(/\w+/g) ?? []);
  return words.some((word) => makes(word, variable) && !others.some(({ text }) => makes(word, text)));
}

/** The strings with this use of which the name is a near miss. */
export function nearStrings(source: Source, name: string, wanted: Use, files: Files): Name[] {
  const found = new Map<string, Name>();
  for (const file of source.files) {
    for (const [text, use, start, end] of spellingsOf(file, source, files).strings)
      if (use === wanted && !found.has(text) && isNearMiss(name, text))
        found.set(text, { text, at: file.span(start, end) });
  }
  return [...found.values()];
}
