// Follows `mod`, `include!` and the crates of the project that a Rust file names.
import { basename, dirname, join } from "node:path";
import { withoutComments } from "../../code/tokens";
import type { SourceFile } from "../../source/file";
import { memoize } from "../../source/memo";
import type { Collector } from "./collector";

const MODULE = /((?:#\[[^\]]{0,200}\]\s{0,80}){0,8})(?:pub(?:\([\w :]{1,80}\))? +)?\bmod\s+(?:r#)?(\w+)\s*([;{])/g;
const INCLUDE = /\binclude!\s*\(\s*(?:"([^"]+)")?/g;

const importsIn = memoize(({ text }: SourceFile) => {
  const code = withoutComments(text, "rust");
  return {
    modules: Array.from(code.matchAll(MODULE), ([, attributes = "", name = "", end]) => ({
      attributes,
      name,
      isInline: end === "{",
    })),
    includes: Array.from(code.matchAll(INCLUDE), ([, path]) => path ?? ""),
    /** The names that may be crates. */
    roots: [...new Set(code.match(/\b\w+(?=::)|(?<=\b(?:crate|use) )\w+/g))],
  };
});

export class RustImports {
  /** The modules of these files lie beside them, and not in a folder of their name. */
  readonly #owners: Set<string>;

  constructor(readonly collector: Collector) {
    const { files, crates } = collector.start;
    this.#owners = new Set([...files, ...(crates?.values() ?? [])]);
  }

  follow(file: SourceFile): void {
    const { collector } = this;
    const { modules, includes, roots } = importsIn(file);
    this.#followModules(file, modules);
    for (const path of includes) {
      if (path) this.#addPart(join(dirname(file.path), path), file);
    }
    for (const [name, root] of collector.start.crates ?? []) {
      if (!roots.includes(name)) continue;
      collector.roots.set(name, [root]);
      collector.libraries.add(collector.add(root));
    }
  }

  #addPart(path: string, of: SourceFile): void {
    const file = this.collector.add(path);
    if (this.collector.libraries.has(of)) this.collector.libraries.add(file);
  }

  #followModules(file: SourceFile, modules: ReturnType<typeof importsIn>["modules"]): void {
    const { collector } = this;
    const beside = dirname(file.path);
    const ownsFolder = this.#owners.has(file.path) || basename(file.path) === "mod.rs";
    const folder = ownsFolder ? beside : join(beside, basename(file.path, ".rs"));
    const inline: string[] = [];
    for (const { attributes, name, isInline } of modules) {
      if (isInline) inline.unshift(name);
      if (isInline || attributes.includes("cfg(test)")) continue;
      const named = /\bpath\s*=\s*"([^"]+)"/.exec(attributes)?.[1];
      const folders = [folder, ...inline.slice(0, 8).map((outer) => join(folder, outer))];
      const paths = named
        ? [join(beside, named)]
        : folders.flatMap((each) => [join(each, `${name}.rs`), join(each, name, "mod.rs")]);
      const found = paths.filter((path) => collector.isFile(path));
      for (const path of found) {
        if (named) this.#owners.add(path);
        this.#addPart(path, file);
      }
      if (found.length === 0 && !attributes.includes("cfg")) collector.miss(paths[0] ?? name, "was not found");
    }
  }
}
