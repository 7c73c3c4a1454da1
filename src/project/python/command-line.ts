// What an interpreter, or a wrapper around one, is asked to run.
import { basename } from "node:path";
import { isRunner, type RunnerCall, runnerCallOf } from "./runners";

export interface Launched {
  readonly kind: "script" | "module" | "command";
  readonly word: string;
  /** False behind a program that may change folder or machine, or mean something else by the word. */
  readonly isSure: boolean;
  /** The Python that runs it, as written, where the line names one. */
  readonly interpreter?: string | undefined;
}

/** `cwd` is where its paths start. */
export type Launch = Launched & { readonly cwd: string };

const PYTHON = /^(python|pypy|mjpython|py)[\d.]*[wt]?(\.exe|\.sh)?$/;
/** These run the rest of the line in the same folder. */
const PREFIX = /^(env|sudo|nice|taskset|chrt|stdbuf|timeout|time|nohup|xvfb-run)$/;
/** These look for a script somewhere else. */
const REMOTE = /^(ssh|docker|podman|ros2|rosrun|roslaunch)$/;

export function isPython(name: string): boolean {
  return PYTHON.test(name);
}

/** A common program that starts others, and so is no package of the project. */
export function isLauncher(name: string): boolean {
  return (
    isRunner(name) || [PYTHON, PREFIX, REMOTE, /^(cargo|sh|bash|node|uvx|pipx)$/].some((pattern) => pattern.test(name))
  );
}

function afterPython(words: readonly string[], isSure: boolean, interpreter?: string): Launched | undefined {
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? "";
    const module = /^-[bBdEiIOPqsSuv]*m(.*)$/.exec(word);
    if (module) return { kind: "module", word: module[1] || (words[index + 1] ?? ""), isSure, interpreter };
    if (/^-[bBdEiIOPqsSuv]*c|^-$/.test(word)) return undefined;
    if (/^-[WX]$/.test(word)) index++;
    else if (!word.startsWith("-"))
      return { kind: "script", word, isSure: isSure && word.endsWith(".py"), interpreter };
  }
  return undefined;
}

/** A program and its arguments, as `uv run` and its like take them. */
export function launchedIn([word, ...rest]: readonly string[], isSure: boolean): Launched | undefined {
  if (word === undefined || word.includes("://")) return undefined;
  if (PYTHON.test(basename(word))) return afterPython(rest, isSure, word);
  return { kind: word.endsWith(".py") ? "script" : "command", word, isSure };
}

function afterRun({ tool, command, line, directory }: RunnerCall, isDirect: boolean): Launched | undefined {
  if (command !== "run" || line.unknownFlag) return undefined;
  // Poetry changes to its `--directory` only from version 2, and pixi's word may be a task.
  const isSure = isDirect && tool !== "pixi" && !(tool === "poetry" && directory);
  const [word = ""] = line.operands;
  if (tool === "uv" && line.has("-m", "--module")) return { kind: "module", word, isSure };
  if (tool === "uv" && line.has("-s", "--script")) return { kind: "script", word, isSure };
  return launchedIn(line.operands, isSure);
}

/** The call of uv or its like that a program is, or that it only prefixes. */
export function runnerCallIn(program: string, words: readonly string[]): RunnerCall | undefined {
  const line = [program, ...words].map((word) => basename(word, ".exe"));
  const at = PREFIX.test(line[0] ?? "") ? line.findIndex(isRunner) : 0;
  return runnerCallOf(line[at] ?? "", words.slice(at));
}

export function launchedBy(program: string, words: readonly string[]): Launched | undefined {
  const name = basename(program);
  // A file of the project that is called `py` is a wrapper, which may do anything first.
  if (PYTHON.test(name)) return afterPython(words, name === program || /^python[\d.]*(\.exe)?$/.test(name), program);
  const call = runnerCallIn(program, words);
  if (call) return afterRun(call, !PREFIX.test(name));
  if (REMOTE.test(name)) return undefined;
  const python = words.findIndex((word) => PYTHON.test(basename(word)));
  if (python >= 0)
    return afterPython(words.slice(python + 1), PREFIX.test(name) && !words.includes("-C"), words[python]);
  // After a long option, a script is that option's value.
  const at = words.findIndex(
    (word, index) => word === "-m" || (/^[^-].*\.py$/.test(word) && !words[index - 1]?.startsWith("--")),
  );
  if (at >= 0) return afterPython(words.slice(at), false);
  const command = PREFIX.test(name) ? words.find((word) => /^[a-z_][\w.-]*$/i.test(word)) : undefined;
  return command === undefined ? undefined : { kind: "command", word: command, isSure: false };
}
