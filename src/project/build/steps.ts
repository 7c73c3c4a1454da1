import { basename, resolve } from "node:path";
import { cached, type Files, under } from "../../source/files";
import { cmakeProductsIn } from "../cmake/targets";
import { isAbsent } from "../folders";
import { isUnknown } from "../unknown";
import { Arguments } from "./arguments";
import { cargoStep } from "./cargo";
import { compilerStep, isCompiler, type Objects } from "./compiler";
import { linesOf, shellHabitIn, wordsOf } from "./lines";
import { pipStep } from "./pip";
import { NOT_UNDERSTOOD, type Step } from "./step";

const LONGEST_BUILD = 32_768;
const PIP_INSTALL = /^(uv pip|pip[\d.]*|(python[\d.]*|py) -m (uv )?pip)( -[-\w]+)* install( |$)/;
const MAKES_NOTHING = /^(echo|true|ls|pwd|mkdir|sleep|which)$/;
const TOUCHES_FILES = /^(wget|curl|chmod|touch)$/;
const FETCHES = /(^|[\s"])(git|wget|curl|tar|unzip|cp|mv|ln|rsync|vcs|make|just)\s|\.(sh|py|ps1|bat)\b/;
/** These only run the rest of the line. */
const PREFIX = /^(sudo|time|nice|ccache|proxychains4?)$/;

/** CMake can run any command, so its targets are only a part of what it may make. */
function cmakeStep(words: readonly string[], cwd: string, files: Files): Step {
  const line = new Arguments(words, /^(-[SBDGUCATEPj]|--(build|install|target|config|preset|prefix|toolchain))$/);
  if (line.has("-E", "-P", "--install")) return NOT_UNDERSTOOD;
  const word = line.last("-S");
  if (word && isAbsent(under(cwd, word), files)) {
    return { alsoMakes: "nothing", lacks: [{ kind: "cmake folder", word, path: under(cwd, word) }] };
  }
  const products = cmakeProductsIn(resolve(cwd, word ?? line.operands[0] ?? "."), files);
  if (isUnknown(products)) return line.has("--build") ? { built: [], alsoMakes: "anything" } : NOT_UNDERSTOOD;
  return { built: products.map((product) => ({ product, ending: `/${product.name}` })), alsoMakes: "anything" };
}

export function stepOfWords(line: readonly string[], cwd: string, files: Files, objects: Objects = new Map()): Step {
  const [word = "", ...rest] = line.slice(line.findIndex((each) => !PREFIX.test(each)));
  const program = basename(word).replace(/\.exe$/, "");
  if (PIP_INSTALL.test([program, ...rest.slice(0, 8)].join(" "))) {
    return pipStep(rest.slice(rest.indexOf("install") + 1), cwd, files);
  }
  if (program === "cargo") return cargoStep(rest, cwd, files);
  if (program === "cmake") return cmakeStep(rest, cwd, files);
  if (isCompiler(program)) return compilerStep(rest, cwd, objects);
  if (MAKES_NOTHING.test(program)) return { alsoMakes: "nothing" };
  if (TOUCHES_FILES.test(program)) return { alsoMakes: "files" };
  const path = under(cwd, word);
  const isFolder = /[\\/]/.test(word) && files.kind(path) === "folder";
  return isFolder ? { alsoMakes: "nothing", lacks: [{ kind: "program", word, path }] } : NOT_UNDERSTOOD;
}

/** A line that is written for a shell has a finding of its own, and is not read further. */
export function stepsOf(build: string, cwd: string, files: Files): readonly (Step & { readonly line: string })[] {
  if (build.length > LONGEST_BUILD)
    return [{ ...NOT_UNDERSTOOD, gap: { reason: "its `build` is too long to follow" }, line: "" }];
  return cached(files, `build ${cwd}\0${build}`, (own) => {
    const objects: Objects = new Map();
    return linesOf(build).map((line) => ({
      line,
      fetches: FETCHES.test(line),
      ...(shellHabitIn(line) ? NOT_UNDERSTOOD : stepOfWords(wordsOf(line), cwd, own, objects)),
    }));
  });
}
