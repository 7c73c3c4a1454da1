// The ways in which Python code can load code that no import statement names. A mention is enough: nothing is evaluated.
import { quoted } from "../../findings/wording";
import { groupBy, reachable } from "../../graph/digraph";
import type { SourceFile } from "../../source/file";
import { memoize } from "../../source/memo";

/** Modules, functions and attributes that load or run other code. No alias can be made without spelling the name. */
const LOADERS = new RegExp(
  `\\b(?:${[
    "importlib|import_module|runpy|pkgutil|zipimport|pkg_resources|entry_points|lazy_loader|addsitedir|hydra|dictConfig|fileConfig",
    "_imp|_frozen_importlib\\w*|_posixsubprocess|pyximport|cpp_extension|trust_remote_code|read_pickle",
    "__import__|__path__|__spec__|__loader__|__builtins__|__code__|__globals__|f_globals|builtins",
    "subprocess|create_subprocess_\\w+|subprocess_exec|subprocess_shell|set_executable|pexpect|plumbum",
    "ctypes|cffi|load_library|pickle|_pickle|cloudpickle|dill|marshal|shelve|joblib|allow_pickle|unsafe_load\\w*|UnsafeLoader",
  ].join("|")})\\b`,
);
/** After a dot these are other things, such as `model.eval()` and `re.compile()`. */
const BUILT_IN_LOADERS =
  /(?<![\w.]|\bdef )(?:(?:exec|eval|compile|globals)\b(?!\s*(?:=(?!=)|:))|(?:vars|locals)(?= ?\( ?\)))/;
/** Modules that load code, and whose names are also common words. */
const PLAIN_WORDS = "imp|site|code|pty|codeop|pydoc|timeit|doctest|pdb|cProfile|sh|posix|nt";
const PLAIN_WORD_IMPORT = new RegExp(
  String.raw`(?<=\bfrom )(?:${PLAIN_WORDS})(?= import\b)|(?<=(?:^|[;:]) ?import (?:[\w. ]{1,200}, ?){0,20})(?:${PLAIN_WORDS})\b`,
  "m",
);
/** Modules that nearly all code uses, each with its members that load code. */
const LOADING_MEMBERS = {
  sys: "path|meta_path|path_hooks|path_importer_cache|modules|pycache_prefix",
  os: "system|popen|exec[lv]\\w*|spawn[lv]\\w*|posix_spawnp?|startfile",
  torch: "load|hub|package",
};
/** These are followed like an import statement. */
const RESOLVED =
  /(?:\bimportlib\.import_module|\b__import__)\(\s*(["'])(\w[\w.]*)\1\s*\)|^[ \t]*import importlib[ \t]*$/gm;
const RENAMING = /(?<![\p{L}\p{N}_])([\p{L}\p{N}_]+) as ([\p{L}\p{N}_]+)/gu;
const OTHER_ENCODING = /^(?:.*\r?\n)?[ \t\f]*#.*?coding[:=][ \t]*(?!utf[-_]?8|ascii|latin|iso-8859)\w/i;
const COMMENT_OR_STRING =
  /#.*|(?:\b(\w{1,2}))?("""(?:\\[\s\S]|[^\\])*?(?:"""|$)|'''(?:\\[\s\S]|[^\\])*?(?:'''|$)|"(?:\\[\s\S]|[^\\"\n])*"?|'(?:\\[\s\S]|[^\\'\n])*'?)/g;

/** The text without its comments and the words of its strings, and with single spaces. */
function withoutCommentsAndStrings({ text }: SourceFile): string {
  const whole = text
    .replace(/\r\n?/g, "\n")
    .replace(RESOLVED, (_, _quote, name) => (name ? `;import ${name};${name}` : ""));
  let isUnsure = false;
  const code = whole.replace(COMMENT_OR_STRING, (_, prefix = "", body = "") => {
    if (!/^r?[ft]r?$/i.test(prefix)) return `${prefix} `;
    // Since Python 3.12, a field of an f-string may hold its quote, and the string then goes on.
    isUnsure ||= body.split("{").length !== body.split("}").length;
    return body.slice(Math.max(body.indexOf("{"), 0), body.lastIndexOf("}") + 1);
  });
  // Python normalizes its names, so that other letters can spell `exec`.
  return (isUnsure ? whole : code)
    .normalize("NFKC")
    .replace(/(?:[ \t\f]|\\\n)+/g, " ")
    .replace(/(?<=\w) ?\. ?(?!import\b)(?=\w)/g, ".");
}

/** Whether a module is used other than by a harmless member. `aliases` are its names in any of the node's files. */
function loadingUseOf(module: string, members: string, aliases: readonly string[], code: string): string | undefined {
  const name = `(?<!\\w)(?:${aliases.join("|")})(?!\\w)`;
  const member = new RegExp(`${name}\\.(${members}|__dict__|__[gs]etattr\\w*)\\b`).exec(code)?.[1];
  if (member) return `${module}.${member}`;
  const lists = code.matchAll(new RegExp(String.raw`\bfrom ${module} import ?(\([^)]{0,5000}\)|[^\n;]*)`, "g"));
  for (const [, list = ""] of lists) {
    const imported = new RegExp(`\\b(?:${members})\\b|\\*`).exec(list)?.[0];
    if (imported) return `${module}.${imported}`;
  }
  // The module itself is given away, as in `getattr(sys, name)` or `other = sys`.
  const statements = code.replace(
    /\bfrom [\w.]+ import ?\([^)]{0,5000}\)|\b(?:from [\w.]+ )?import\b[^\n;]*|\bhasattr\( ?\w+/g,
    "",
  );
  return new RegExp(`${name}(?!\\.| ?=(?!=))`).test(statements) ? module : undefined;
}

/** `from package import *` imports each module that `__all__` lists. */
function computesExports(file: SourceFile, code: string): boolean {
  return file.path.endsWith("__init__.py") && /\b__all__\b(?! ?(?::[^=\n]*)?\+?= ?[[(][\s,]*[\])] ?$)/m.test(code);
}

/** Python reads such a file as other text than it seems to be, so its imports may be others too. */
function hasUnusualSpelling({ text }: SourceFile): boolean {
  const imports = text.match(/^[ \t]*(?:from|import) [^#\n]*/gm)?.join() ?? "";
  return OTHER_ENCODING.test(text.slice(0, 1000)) || imports !== imports.normalize("NFKC");
}

/** For each of a node's files that mentions a way to load other code, a sentence that says which. */
export function unresolvedLoadsIn(files: readonly SourceFile[]): string[] {
  const codes = new Map(files.map((file) => [file, withoutCommentsAndStrings(file)]));
  const renamings = groupBy(
    [...codes.values()].flatMap((code) => [...code.matchAll(RENAMING)]),
    ([, name = ""]) => name,
  );
  // A module's own name, and each name that an `as` gives to it or to one of those.
  const namesOf = memoize((module: string) => [
    ...reachable([module], (name) => renamings.get(name)?.map(([, , alias = ""]) => alias) ?? []),
  ]);
  return [...codes].flatMap(([file, code]) => {
    if (hasUnusualSpelling(file)) return [`${quoted(file.name)} has an encoding or letters that can hide an import`];
    const [mention] = [
      ...[LOADERS, BUILT_IN_LOADERS, PLAIN_WORD_IMPORT].map((pattern) => pattern.exec(code)?.[0]),
      ...Object.entries(LOADING_MEMBERS).map(([name, members]) => loadingUseOf(name, members, namesOf(name), code)),
      computesExports(file, code) ? "__all__" : undefined,
    ].filter(Boolean);
    return mention
      ? [`${quoted(file.name)} mentions ${quoted(mention)}, which can load code that is not recorded`]
      : [];
  });
}
