// Follows `mod`, `include!` and the crates of the project that a Rust file names.
import { basename, dirname, join } from "node:path";
import { withoutComments } from "../../code/tokens";
import type { SourceFile } from "../../source/file";
import { memoize } from "../../source/memo";
import type { Collector } from "./collector";

const MODULE = /((?:#\[[^\]]{0,200}\]\s{0,80}){0,8})(?:pub(?:\([\w :]{1,80}\))? +)?\bmod\s+(?:r#)?(\w+)\s*([;{])/g;
const INCLUDE = /\binclude!\s*\(\s*"([^"]+)"/g;

/** The modules that lie in files of their own. Each may stand inside one of the last `inline` modules before it. */
function* modulesIn(code: string) {
  let inline: string[] = [];
  for (const [, attributes = "", name = "", end] of code.matchAll(MODULE)) {
    if (end === "{") inline = [name, ...inline].slice(0, 8);
    else if (!attributes.includes("cfg(test)")) yield { attributes, name, inline };
  }
}

const importsIn = memoize(({ text }: SourceFile) => {
  const code = withoutComments(text, "rust");
  return {
    modules: [...modulesIn(code)],
    includes: Array.from(code.matchAll(INCLUDE), ([, path = ""]) => path),
    /** The names that may be crates. */
    roots: new Set(code.match(/\b\w+(?=::)|(?<=\b(?:crate|use) )\w+/g)),
  };
});

export function followModules(collector: Collector): void {
  const { start, libraries } = collector;
  // The modules of these files lie beside them, and not in a folder of their name.
  const owners = new Set([...start.files, ...(start.crates?.values() ?? [])]);
  for (const file of collector.found) {
    const { modules, includes, roots } = importsIn(file);
    const addPart = (path: string): void => {
      const part = collector.add(path);
      if (libraries.has(file)) libraries.add(part);
    };
    const beside = dirname(file.path);
    const ownsFolder = owners.has(file.path) || basename(file.path) === "mod.rs";
    const folder = ownsFolder ? beside : join(beside, basename(file.path, ".rs"));
    for (const { attributes, name, inline } of modules) {
      const named = /\bpath\s*=\s*"([^"]+)"/.exec(attributes)?.[1];
      const stems = ["", ...inline].map((outer) => join(folder, outer, name));
      const paths = named ? [join(beside, named)] : stems.flatMap((stem) => [`${stem}.rs`, join(stem, "mod.rs")]);
      const found = paths.filter((path) => collector.isFile(path));
      for (const path of found) {
        if (named) owners.add(path);
        addPart(path);
      }
      if (found.length === 0 && !attributes.includes("cfg")) collector.miss(paths[0] ?? name, "was not found");
    }
    for (const path of includes) addPart(join(beside, path));
    for (const [name, root] of start.crates ?? []) {
      if (!roots.has(name)) continue;
      collector.roots.set(name, [root]);
      libraries.add(collector.add(root));
    }
  }
}
