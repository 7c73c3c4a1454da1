// A line that runs gcc, clang or a compiler with the same flags.
import { basename, dirname, join, parse, resolve } from "node:path";
import type { Files } from "../../source/files";
import { isCSource, startOfSources } from "../code-start";
import type { Product } from "../product";
import { lacksAmong, notUnderstood, type Step } from "./step";

/** The value is joined to the flag, or is the next word. */
const FLAG_WITH_VALUE =
  /^(--(?:output|include-directory|library-directory|define-macro|sysroot|std|target)(?:=|$)|-(?:isystem|iquote|idirafter|isysroot|include|imacros|M[FTQ])|-(?:framework|arch|target|rpath|mllvm)$|-[oILlDUxF])(.*)$/;
/** These change neither which files are read nor which file is made. */
const NEUTRAL_FLAG =
  /^(-O.*|-g.*|-m.+|-f(?!syntax-only).+|-W(?!l,(.*,)?(-o|--output|--?shared|-r)\b).*|-(std|stdlib|arch)=.*|-(M?MD|MP|[wvs]|ansi|pipe|pthread|rdynamic|pie|no-pie|nostdlib|pg)|--?(pedantic(-errors)?|static(-\S+)?|coverage|verbose))$/;
const MODE_FLAG = /^(-c|--compile|--?shared|-dynamiclib)$/;
/** Cargo and cxx write sources there, often in a build that is run by hand. */
const GENERATED = /(^|[\\/])target[\\/]/;

/** What went into each object file of the lines so far. */
export type Objects = Map<string, { readonly sources: readonly string[]; readonly includes: readonly string[] }>;

interface CompilerLine {
  readonly operands: string[];
  readonly includes: string[];
  readonly modes: string[];
  output?: string;
  unknownFlag?: string;
}

export function isCompiler(program: string): boolean {
  return /(^|-)(cc|c\+\+|gcc|g\+\+|clang|clang\+\+|nvcc)(-[\d.]+)?$/.test(program);
}

function readLine(words: readonly string[]): CompilerLine {
  const line: CompilerLine = { operands: [], includes: [], modes: [] };
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? "";
    const [, flag, joined] = FLAG_WITH_VALUE.exec(word) ?? [];
    if (flag) {
      const value = joined || (words[++index] ?? "");
      if (/^(-o|--output)/.test(flag)) line.output = value;
      if (/^(-I|-iquote|-isystem|--include-directory)/.test(flag)) line.includes.push(value);
    } else if (MODE_FLAG.test(word)) line.modes.push(word);
    else if (!/^[-@]/.test(word)) line.operands.push(word);
    else if (!NEUTRAL_FLAG.test(word)) return { ...line, unknownFlag: word };
  }
  return line;
}

export function compilerStep(
  program: string,
  words: readonly string[],
  cwd: string,
  files: Files,
  objects: Objects,
): Step {
  const line = readLine(words);
  if (line.unknownFlag) return notUnderstood(program, line.unknownFlag);
  const isSource = (word: string): boolean => isCSource(word) || /\.(s|S|m|mm)$/.test(word);
  const needed = line.operands.filter((word) => word.includes("*") || (isSource(word) && !GENERATED.test(word)));
  const lacks = lacksAmong(needed, "source file", cwd, files);
  const operands = line.operands.map((word) => resolve(cwd, word));
  const linked = operands.flatMap((path) => objects.get(path) ?? []);
  const sources = [...new Set([...operands.filter(isCSource), ...linked.flatMap((object) => object.sources)])];
  const named = line.includes.map((word) => resolve(cwd, word));
  const includes = [...new Set([...named, ...linked.flatMap((object) => object.includes)])];
  if (line.modes.some((mode) => /^(-c|--compile)$/.test(mode))) {
    for (const source of sources) {
      objects.set(resolve(cwd, line.output ?? `${parse(source).name}.o`), { sources: [source], includes });
    }
    return { alsoMakes: "nothing", lacks };
  }
  const file = resolve(cwd, line.output ?? "a.out");
  const isLibrary = line.modes.length > 0;
  // A library without `lib` keeps its whole name: dora would not find it under the short one.
  const name = basename(file).replace(isLibrary ? /^lib(.+)\.(?:so|dylib)$|^(.+)\.dll$/ : /^(.+)\.exe$()/, "$1$2");
  const folder = dirname(sources[0] ?? file);
  const start = (disk: Files) => startOfSources(sources, includes, disk);
  const product: Product = { name, isLibrary, tool: "compiler", folder, start };
  return { built: [{ product, path: join(dirname(file), name) }], alsoMakes: "nothing", lacks };
}
