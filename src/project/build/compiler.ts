import { basename, dirname, join, parse, resolve } from "node:path";
import { isCSource, startOfSources } from "../c-sources";
import type { Product } from "../product";
import { Arguments } from "./arguments";
import type { Step } from "./step";

const TAKES_VALUE = /^-([oILlDUx]|isystem|iquote|include|framework|arch|target|Xlinker|M[FTQ])$/;

/** What went into each object file of the lines so far. */
export type Objects = Map<string, { readonly sources: readonly string[]; readonly includes: readonly string[] }>;

export function isCompiler(program: string): boolean {
  return /(^|-)(cc|c\+\+|gcc|g\+\+|clang|clang\+\+|nvcc)(-[\d.]+)?$/.test(program);
}

export function compilerStep(words: readonly string[], cwd: string, objects: Objects): Step {
  const line = new Arguments(words, TAKES_VALUE);
  const operands = line.operands.map((word) => resolve(cwd, word));
  const linked = operands.flatMap((path) => objects.get(path) ?? []);
  const sources = [...new Set([...operands.filter(isCSource), ...linked.flatMap((object) => object.sources)])];
  const named = line.all("-I", "-iquote").map((word) => resolve(cwd, word));
  const includes = [...new Set([...named, ...linked.flatMap((object) => object.includes)])];
  const output = line.last("-o");
  if (line.has("-c")) {
    for (const source of sources) {
      objects.set(resolve(cwd, output ?? `${parse(source).name}.o`), { sources: [source], includes });
    }
    return { alsoMakes: "nothing" };
  }
  const file = resolve(cwd, output ?? "a.out");
  const isLibrary = line.has("-shared", "-dynamiclib");
  // A library without `lib` keeps its whole name: dora would not find it under the short one.
  const name = basename(file).replace(isLibrary ? /^lib(.+)\.(?:so|dylib)$|^(.+)\.dll$/ : /^(.+)\.exe$()/, "$1$2");
  const folder = dirname(sources[0] ?? file);
  const product: Product = {
    name,
    isLibrary,
    tool: "compiler",
    folder,
    start: (files) => startOfSources(sources, includes, files),
  };
  return { built: [{ product, path: join(dirname(file), name) }], alsoMakes: "nothing" };
}
