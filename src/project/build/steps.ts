import { basename } from "node:path";
import { caching, type Files, under } from "../../source/files";
import { runnerCallOf } from "../python/runners";
import { cargoStep } from "./cargo";
import { cmakeStep } from "./cmake";
import { compilerStep, isCompiler, type Objects } from "./compiler";
import { linesOf, shellHabitIn, wordsOf } from "./lines";
import { managerStep } from "./managers";
import { pipStep } from "./pip";
import { failing, lacksAmong, notUnderstood, type Step, unread } from "./step";

const LONGEST_BUILD = 32_768;
const PYTHON = /^(python[\d.]*|py)$/;
const MAKES_NOTHING = /^(echo|true|ls|pwd|mkdir|sleep|which)$/;
const TOUCHES_FILES = /^(wget|curl|chmod|touch)$/;
/** These fail on an operand that names no file. */
const NEEDS_FILES = /^(cp|mv|chmod|ar)$/;
const FETCHES = /(^|[\s"])(git|wget|curl|tar|unzip|cp|mv|ln|rsync|vcs|make|just)\s|\.(sh|py|ps1|bat)\b/;
/** These only run the rest of the line. */
const PREFIX = /^(sudo|time|nice|ccache|proxychains4?)$/;

function otherStep(word: string, rest: readonly string[], cwd: string, files: Files): Step {
  const program = basename(word);
  if (MAKES_NOTHING.test(program)) return { alsoMakes: "nothing" };
  const path = under(cwd, word);
  if (/[\\/]/.test(word) && files.kind(path) === "folder") return failing({ kind: "program", word, path });
  const patterns = NEEDS_FILES.test(program) ? rest.filter((each) => /^[^-]*\*/.test(each)) : [];
  const step: Step = TOUCHES_FILES.test(program) ? { alsoMakes: "files" } : notUnderstood(word);
  return { ...step, lacks: lacksAmong(patterns, "wildcard", cwd, files) };
}

export function stepOfWords(line: readonly string[], cwd: string, files: Files, objects: Objects = new Map()): Step {
  const words = line.slice(line.findIndex((each) => !PREFIX.test(each)));
  const nameOf = (path = ""): string => basename(path).replace(/\.exe$/, "");
  const runsModule = PYTHON.test(nameOf(words[0])) && words[1] === "-m" && /^(pip|uv|poetry)$/.test(words[2] ?? "");
  const [word = "", ...rest] = runsModule ? words.slice(2) : words;
  const program = nameOf(word);
  if (/^pip[\d.]*$/.test(program)) return pipStep(rest, cwd, files);
  if (program === "cargo") return cargoStep(rest, cwd, files);
  if (program === "cmake") return cmakeStep(rest, cwd, files);
  if (isCompiler(program)) return compilerStep(program, rest, cwd, files, objects);
  const call = runnerCallOf(program, rest);
  if (call?.tool === "uv" && call.command === "pip") return pipStep(rest.toSpliced(rest.indexOf("pip"), 1), cwd, files);
  return call ? managerStep(call, cwd, files) : otherStep(word, rest, cwd, files);
}

/** A line that is written for a shell has a finding of its own, and is not read further. */
export const stepsOf = caching((build: string, cwd: string, files: Files): readonly (Step & { line: string })[] => {
  if (build.length > LONGEST_BUILD)
    return [{ ...unread({ reason: "its `build` is too long to follow; shorten it" }), line: "" }];
  const objects: Objects = new Map();
  return linesOf(build).map((line) => {
    const habit = shellHabitIn(line);
    const step = habit ? notUnderstood(habit.word) : stepOfWords(wordsOf(line), cwd, files, objects);
    return { line, fetches: FETCHES.test(line), ...step };
  });
});
