// What an interpreter, or a wrapper around one, is asked to run.
import { basename } from "node:path";

export interface Launched {
  readonly kind: "script" | "module" | "command";
  readonly word: string;
  /** False behind a program that may change folder or machine, or mean something else by the word. */
  readonly isSure: boolean;
}

const PYTHON = /^(python|pypy|mjpython|py)[\d.]*[wt]?(\.exe|\.sh)?$/;
const RUNNER = /^(uv|poetry|pdm|pipenv|hatch|pixi|conda|mamba|micromamba)$/;
const RUNNER_VALUE =
  /^(-[npwe]|--(with(-\w+)?|python|project|directory|package|extra|group|env-file|name|prefix|cwd|environment|manifest-path|index(-url)?))$/;
/** These run the rest of the line in the same folder. */
const PREFIX = /^(env|sudo|nice|taskset|chrt|stdbuf|timeout|time|nohup|xvfb-run)$/;
/** These look for a script somewhere else. */
const REMOTE = /^(ssh|docker|podman|ros2|rosrun|roslaunch)$/;

/** A common program that starts others, and so is no package of the project. */
export function isLauncher(name: string): boolean {
  return [PYTHON, RUNNER, PREFIX, REMOTE, /^(cargo|sh|bash|node)$/].some((pattern) => pattern.test(name));
}

function afterPython(words: readonly string[], isSure: boolean): Launched | undefined {
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? "";
    const module = /^-[bBdEiIOPqsSuv]*m(.*)$/.exec(word);
    if (module) return { kind: "module", word: module[1] || (words[index + 1] ?? ""), isSure };
    if (/^-[bBdEiIOPqsSuv]*c|^-$/.test(word)) return undefined;
    if (/^-[WX]$/.test(word)) index++;
    else if (!word.startsWith("-")) return { kind: "script", word, isSure: isSure && word.endsWith(".py") };
  }
  return undefined;
}

function afterRun(words: readonly string[], runner: string): Launched | undefined {
  let index = 0;
  while (/^-(?!m$|-module$)/.test(words[index] ?? "")) index += RUNNER_VALUE.test(words[index] ?? "") ? 2 : 1;
  if (words.slice(0, index).some((word) => /^--(directory|cwd)\b/.test(word))) return undefined;
  const [word = "", ...rest] = words.slice(index);
  const isSure = runner !== "pixi";
  if (word.startsWith("-")) return { kind: "module", word: rest[0] ?? "", isSure };
  if (PYTHON.test(basename(word))) return afterPython(rest, isSure);
  return { kind: word.endsWith(".py") ? "script" : "command", word, isSure };
}

export function launchedBy(program: string, words: readonly string[]): Launched | undefined {
  const name = basename(program);
  // A file of the project that is called `py` is a wrapper, which may do anything first.
  if (PYTHON.test(name)) return afterPython(words, name === program || /^python[\d.]*(\.exe)?$/.test(name));
  if (RUNNER.test(name) && words[0] === "run") return afterRun(words.slice(1), name);
  if (REMOTE.test(name)) return undefined;
  const python = words.findIndex((word) => PYTHON.test(basename(word)));
  if (python >= 0) return afterPython(words.slice(python + 1), PREFIX.test(name) && !words.includes("-C"));
  // After a long option, a script is that option's value.
  const at = words.findIndex(
    (word, index) => word === "-m" || (/^[^-].*\.py$/.test(word) && !words[index - 1]?.startsWith("--")),
  );
  if (at >= 0) return afterPython(words.slice(at), false);
  const command = PREFIX.test(name) ? words.find((word) => /^[a-z_][\w.-]*$/i.test(word)) : undefined;
  return command === undefined ? undefined : { kind: "command", word: command, isSure: false };
}
