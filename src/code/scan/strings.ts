// Where the code spells a name, or nearly does.
import type { SourceFile } from "../../source/file";
import { memoize } from "../../source/memo";
import { withoutComments } from "../lexical/tokens";
import { isNearMiss, type Name } from "../names";
import { perContent } from "../per-content";
import { perSource, type Source } from "../source";

export const codeOf = perContent(withoutComments);

/** Many nodes, and each trial of a fix, ask the same of one source. */
export function perName(ask: (source: Source, name: string) => boolean): (source: Source, name: string) => boolean {
  const answersOf = perSource((source) => memoize((name: string) => ask(source, name)));
  return (source, name) => answersOf(source)(name);
}

export const literalsIn = (text: string): string[] => text.match(/(?<=["'])[\w./-]{1,200}(?=["'])/g) ?? [];

/** The text before each place where a file has this name as a string of its own. */
export function textsBefore(name: string, file: SourceFile, { language }: Source): string[] {
  const spellings = [`"${name}"`, `'${name}'`].filter((spelling) => file.text.includes(spelling));
  return spellings.flatMap((spelling) =>
    codeOf(file, language)
      .split(spelling, 200)
      .slice(0, -1)
      .map((before) => before.slice(-120)),
  );
}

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

export function nearStringsWhere(source: Source, name: string, isWanted: (before: string) => boolean): Name[] {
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

const IN_KEY = /(?:[\w\]]\[|\.get\()$/;

/** The strings in the code of which this name is a near miss, less the keys of tables. */
export function nearStrings(source: Source, name: string): Name[] {
  return nearStringsWhere(source, name, (before) => !IN_KEY.test(before));
}
