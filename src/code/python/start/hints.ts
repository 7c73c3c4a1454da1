// Signs in a file's text that it bends Python's import system. A false sign only makes a rule unsure.
import type { SourceFile, Span } from "../../../source/file";
import { memoize } from "../../../source/memo";

const PATH_EDIT =
  /\bsys\.(path|meta_path|path_hooks)\b|\baddsitedir\b|\bfrom sys import (\*|(\([^)]{0,999}|.{0,200})\bpath\b)|\bimport sys as\b|\bos\.exec[lv]/g;
const MODULE_EDIT =
  /\bmodules(\[[^\]\n]*\] *=[^=]|\.(setdefault|update)\()|\b__path__ *(\+?=|\.|\[:)|\bmeta_path\b|declare_namespace/g;

const SETS_ANY_ATTRIBUTE = /\bsetattr\((?!self\b|cls\b)|(\bvars\((?!self\b)\w+\)|(?<!\bself)\.__dict__)(\[|\.update)/;

function firstInCode(pattern: RegExp, file: SourceFile): Span | undefined {
  for (const { index, 0: word } of file.text.matchAll(pattern)) {
    if (!/^\s*#/.test(file.lineText(file.lineOf(index)))) return file.span(index, index + word.length);
  }
  return undefined;
}

export const firstPathEdit = memoize((file: SourceFile) => firstInCode(PATH_EDIT, file));

const ADDS_AT_END = /\bsys\.path\.(append|extend)\(|\bin sys\.path\b|\baddsitedir\b/g;
const ADDS_OWN_FOLDER =
  /\bsys\.path\.insert\(\d, *(os\.path\.dirname\((__file__|os\.path\.(abs|real)path\(__file__\))\)|str\(Path\(__file__\)(\.resolve\(\))?\.parent\))\)/g;

/** Whether it may put a folder ahead of the usual ones. To put the first of them there again changes nothing. */
export function mayHideModules({ text }: SourceFile, isInFirstFolder: boolean): boolean {
  const rest = text.replace(ADDS_AT_END, "");
  return (isInFirstFolder ? rest.replace(ADDS_OWN_FOLDER, "") : rest).search(PATH_EDIT) >= 0;
}

/** It may make a module importable that has no file in the usual place. */
export const registersModules = memoize((file: SourceFile) => firstInCode(MODULE_EDIT, file) !== undefined);

/** A script can give itself a package for its relative imports. */
export function setsPackage({ text }: SourceFile): boolean {
  return text.includes("__package__");
}

/** It may put this name into a module: by spelling it, or by computing names where it knows that module. */
export function setsAttribute({ text }: SourceFile, module: string, name: string): boolean {
  const word = name.replace(/[^\p{L}\p{N}_]/gu, "");
  const byName = new RegExp(String.raw`(?<!\bself)\.${word} *=[^=]|\bsetattr\([^\n,]*, *["']${word}["']`);
  return byName.test(text) || (SETS_ANY_ATTRIBUTE.test(text) && (text.includes(module) || text.includes("(__name__)")));
}

/** Whether it holds more than comments and a docstring. */
export const hasStatements = memoize(({ text }: SourceFile): boolean => {
  const code = text.replace(/^[ \t]*#.*/gm, "").trim();
  const quote = /^("""|''')/.exec(code)?.[0];
  return code !== "" && !(quote && code.indexOf(quote, 3) === code.length - 3);
});
