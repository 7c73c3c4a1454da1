// Follows `mod`, `include!` and the crates of the project that a Rust file names.
import { basename, dirname, join } from "node:path";
import { withoutComments } from "../../code/lexical/tokens";
import type { SourceFile } from "../../source/file";
import type { Collector } from "./collector";

const MODULE = /((?:#\[[^\]]{0,200}\]\s{0,80}){0,8})(?:pub(?:\([\w :]{1,80}\))? +)?\bmod\s+(?:r#)?(\w+)\s*([;{])/g;
const INCLUDE = /\binclude!\s*\(\s*(?:"([^"]+)")?/g;

export class RustImports {
  /** The modules of these files lie beside them, and not in a folder of their name. */
  readonly #owners: Set<string>;

  constructor(readonly collector: Collector) {
    const { files, crates } = collector.start;
    this.#owners = new Set([...files, ...(crates?.values() ?? [])]);
  }

  follow(file: SourceFile): void {
    const { collector } = this;
    const code = withoutComments(file.text, "rust");
    this.#followModules(file, code);
    for (const [, path] of code.matchAll(INCLUDE)) {
      if (path) collector.add(join(dirname(file.path), path));
      else collector.doubt(file, "includes code that its build makes");
    }
    for (const [name, root] of collector.start.crates ?? []) {
      if (!code.includes(`${name}::`) && !code.includes(`crate ${name}`) && !code.includes(`use ${name}`)) continue;
      collector.roots.set(name, [root]);
      collector.add(root);
    }
  }

  #followModules(file: SourceFile, code: string): void {
    const { collector } = this;
    const beside = dirname(file.path);
    const ownsFolder = this.#owners.has(file.path) || basename(file.path) === "mod.rs";
    const folder = ownsFolder ? beside : join(beside, basename(file.path, ".rs"));
    const inline: string[] = [];
    for (const [, attributes = "", name = "", end] of code.matchAll(MODULE)) {
      if (end === "{") inline.unshift(name);
      if (end === "{" || attributes.includes("cfg(test)")) continue;
      const named = /\bpath\s*=\s*"([^"]+)"/.exec(attributes)?.[1];
      const folders = [folder, ...inline.slice(0, 8).map((outer) => join(folder, outer))];
      const paths = named
        ? [join(beside, named)]
        : folders.flatMap((each) => [join(each, `${name}.rs`), join(each, name, "mod.rs")]);
      const found = paths.filter((path) => collector.isFile(path));
      for (const path of found) {
        if (named) this.#owners.add(path);
        collector.add(path);
      }
      if (found.length === 0 && !attributes.includes("cfg")) collector.miss(paths[0] ?? name, "was not found");
    }
  }
}
