// Which Python dora would give a node. The choices follow `get_python_path` and the spawn code in dora's source.
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { quoted } from "../../findings/wording";
import { foldersUpFrom } from "../../project/folders";
import { isUnknown, type Unknown } from "../../project/unknown";
import { isInside } from "../../source/files";
import { derivedByProgram, type Flow, type LocalProgram } from "../model";
import { condaEnvironmentOf } from "../programs";
import { launchedOf } from "../project/arguments";
import { wholeBuildOf } from "../project/builds";
import { launchOf, wrapperOf } from "../project/wrapper";
import {
  commandIn,
  condaEnvironment,
  type Environment,
  isEnvironment,
  machineOf,
  pythonFoundByUv,
  pythonIn,
  uvOf,
  uvRunEnvironment,
  wrapperEnvironment,
} from "./environments";
import { programFileOf } from "./program-file";
import { interpreterOfScript, isPythonName } from "./shebang";
import { environmentFromDotenv } from "./variables";

export interface Interpreter extends Environment {
  readonly is: "found";
  /** dora takes this one if `python` turns out to be Python 2. */
  readonly fallback?: string | undefined;
  /** `shell`: it changes with the active environment. `dora`: the node's own, under `.dora/python-envs`. */
  readonly chosenBy: "shell" | "dora" | "graph";
  /** The console script or other executable script that it runs. */
  readonly script?: string;
  /** The environment's Python that the graph names, where dora follows that link out of the environment. */
  readonly followedLink?: string;
}

export type PythonChoice =
  | Interpreter
  /** `dora build` makes this environment. */
  | { readonly is: "unbuilt"; readonly environment: string }
  /** `python` is a name or a path. */
  | { readonly is: "absent"; readonly python: string; readonly namedBy?: string }
  | ({ readonly is?: undefined } & Unknown);

const INLINE_METADATA = /^# \/\/\/ script\r?$/m;

function onPath(name: string, folder: string, flow: Flow): PythonChoice {
  const { namedPython, findCommand } = machineOf(flow);
  const python = namedPython ? namedPython.path : findCommand(name, folder);
  return python ? { is: "found", python, chosenBy: "shell" } : { is: "absent", python: namedPython?.name ?? name };
}

/** The Python that dora looks for itself, in the folder where it was started. */
function shellPython(folder: string, flow: Flow): PythonChoice {
  const { cwd, platform } = flow.setting;
  const { namedPython, findCommand } = machineOf(flow);
  if (namedPython) return onPath("python", folder, flow);
  if (!flow.dora.has("asksUvForPython")) {
    const isPlainName = platform === "win32" || (platform === "darwin" && flow.dora.has("prefersPlainPythonOnMac"));
    return onPath(isPlainName ? "python" : "python3", folder, flow);
  }
  const found = pythonFoundByUv(cwd, flow);
  if (typeof found === "object") return found;
  if (found) return { is: "found", python: found, chosenBy: "shell" };
  const python = findCommand("python", folder);
  if (!python) return onPath("python3", folder, flow);
  return { is: "found", python, fallback: findCommand("python3", folder), chosenBy: "shell" };
}

function inEnvironment(environment: Environment | Unknown, chosenBy: "shell" | "graph", flow: Flow): PythonChoice {
  if (isUnknown(environment)) return environment;
  const { files } = flow.setting;
  const { python, manager } = environment;
  if (files.kind(python)) return { is: "found", ...environment, chosenBy: manager ? "graph" : chosenBy };
  const prefix = dirname(dirname(python));
  if (wholeBuildOf(flow).environments.has(prefix)) return { is: "unbuilt", environment: prefix };
  if (!manager) return { is: "absent", python };
  const command = `\`${manager.tool} ${manager.tool === "uv" ? "sync" : "install"}\``;
  return { reason: `${manager.tool} has not made the environment ${quoted(files.nameOf(prefix))} yet; run ${command}` };
}

/** Whether `dora build` makes one for it under `.dora/python-envs`. */
export function hasOwnEnvironment(program: LocalProgram, flow: Flow): boolean {
  const isEligible = program.isScript && (program.part.runs === "python" || program.builds.length > 0);
  return isEligible && machineOf(flow).usesUv && flow.dora.has("makesOwnEnvironments");
}

/** For a `.py` path and for an operator. */
function pythonFromDora(program: LocalProgram, flow: Flow): PythonChoice {
  const { node } = program;
  const folder = node.workingFolder;
  const conda = condaEnvironmentOf(program);
  if (conda !== undefined) {
    if (!machineOf(flow).findCommand("conda", folder))
      return { reason: "its operator needs `conda`, which is not on PATH" };
    return inEnvironment(condaEnvironment(conda, flow), "graph", flow);
  }
  if (!machineOf(flow).usesUv) return shellPython(folder, flow);
  if (hasOwnEnvironment(program, flow)) {
    const environment = join(folder, ".dora", "python-envs", node.id);
    const python = join(environment, flow.setting.platform === "win32" ? "Scripts/python.exe" : "bin/python");
    return flow.setting.files.kind(python) ? { is: "found", python, chosenBy: "dora" } : { is: "unbuilt", environment };
  }
  const environment = uvRunEnvironment(folder, flow);
  return environment ? inEnvironment(environment, "shell", flow) : shellPython(folder, flow);
}

/** A script of the project that is merely called `python` may do anything, so it is not started. */
function namedPython(python: string, flow: Flow): PythonChoice {
  const { files } = flow.setting;
  const isOfProject = !isEnvironment(python, flow) && isInside(flow.project.folder, python);
  if (isOfProject && files.readStart(python)?.startsWith("#!"))
    return { reason: `${quoted(files.nameOf(python))} is a script of the project, which may start anything` };
  return { is: "found", python, chosenBy: "graph" };
}

/** `byName` finds the Python of a `#!/usr/bin/env` line. Nothing, for a compiled program. */
function pythonOfScript(script: string, byName: (name: string) => PythonChoice, flow: Flow): PythonChoice | undefined {
  const { files } = flow.setting;
  const named = interpreterOfScript(script, files);
  if (!named) return undefined;
  if (named === "other") return { reason: `${quoted(files.nameOf(script))} is a script that may start anything` };
  const { python } = named;
  if (isAbsolute(python) && !files.kind(python)) return { is: "absent", python, namedBy: script };
  const choice = isAbsolute(python) ? namedPython(python, flow) : byName(python);
  return choice.is === "found" ? { ...choice, script } : choice;
}

/** Behind a prefix such as `sudo` or `env`, the same tool may get another environment. */
const runnerOf = ({ relative }: LocalProgram): string => basename(relative, ".exe").replace(/^(micro)?mamba$/, "conda");

function pythonBehindWrapper(program: LocalProgram, flow: Flow): PythonChoice | undefined {
  const [wrapper, launched] = [wrapperOf(program, flow), launchOf(program, flow)];
  if (!wrapper || !launched || runnerOf(program) !== wrapper.tool)
    return { reason: `what ${quoted(program.at.text)} starts is not known` };
  const { files } = flow.setting;
  const isRunByWrapper = launched.kind === "script" && !launched.interpreter;
  if (isRunByWrapper && INLINE_METADATA.test(files.readStart(resolve(launched.cwd, launched.word)) ?? ""))
    return { reason: "uv makes an environment of its own for a script with inline metadata" };
  if (launched.interpreter && !/^python3?$/.test(launched.interpreter))
    return { reason: `it names its own Python behind \`${wrapper.tool} run\`` };
  const environment = wrapperEnvironment(wrapper, flow);
  const choice = environment ? inEnvironment(environment, "shell", flow) : onPath("python", wrapper.cwd, flow);
  if (launched.kind !== "command" || choice.is !== "found") return choice;
  const script =
    commandIn(choice.python, launched.word, flow) ?? machineOf(flow).findCommand(launched.word, wrapper.cwd);
  if (!script) return { reason: `the command ${quoted(launched.word)} is not in its environment yet` };
  const own = pythonOfScript(script, () => choice, flow);
  return own?.is === "found" && dirname(own.python) === dirname(choice.python) ? { ...choice, script } : own;
}

function pythonOfPath(program: LocalProgram, file: string, flow: Flow): PythonChoice | undefined {
  const { files } = flow.setting;
  const folder = program.node.workingFolder;
  const byName = (name: string): PythonChoice => {
    const environment = machineOf(flow).usesUv && uvRunEnvironment(folder, flow);
    return environment ? inEnvironment(environment, "shell", flow) : onPath(name, folder, flow);
  };
  if (!isPythonName(program.relative)) {
    const tool = wrapperOf(program, flow)?.tool;
    if (tool && tool !== "venv") return pythonBehindWrapper(program, flow);
    const own = pythonOfScript(file, byName, flow);
    if (own || !launchedOf(program, flow)) return own;
    return { reason: `${quoted(program.at.text)} may change the environment of what it starts` };
  }
  if (file !== program.path) {
    const isFromPath = file === machineOf(flow).findCommand(basename(file), folder) || !uvOf(flow);
    return isFromPath || machineOf(flow).usesUv ? byName(program.relative) : namedPython(file, flow);
  }
  const target = flow.dora.has("followsLinksInPath") && files.realPath(file);
  const leavesVenv = target && dirname(target) !== files.realPath(dirname(file)) && isEnvironment(file, flow);
  return leavesVenv ? { is: "found", python: target, chosenBy: "graph", followedLink: file } : namedPython(file, flow);
}

/** Nothing, for a program that is not Python, is not there, or runs on another machine. */
export function pythonChoiceOf(program: LocalProgram, flow: Flow): PythonChoice | undefined {
  const choice = program.node.isRemote ? undefined : choosePython(program, flow);
  const doubt = choice && !hasOwnEnvironment(program, flow) ? environmentFromDotenv(flow) : undefined;
  return doubt ?? choice;
}

export const pythonChoicesOf = derivedByProgram(pythonChoiceOf);

function choosePython(program: LocalProgram, flow: Flow): PythonChoice | undefined {
  if (program.isScript) return pythonFromDora(program, flow);
  if (program.part.runs !== "path") return undefined;
  const file = programFileOf(program, flow);
  if (typeof file === "object") return file;
  return file ? pythonOfPath(program, file, flow) : undefined;
}

/** The environments that a project keeps for itself, nearest first. */
export function projectEnvironments({ node }: LocalProgram, flow: Flow): string[] {
  return foldersUpFrom(node.workingFolder, flow.project.folder)
    .filter((folder) => isInside(flow.project.folder, folder))
    .flatMap((folder) => [join(folder, ".venv"), join(folder, "venv")])
    .filter((prefix) => flow.setting.files.kind(pythonIn(prefix, flow)));
}

/** The nearest of those that has a command. */
export function projectEnvironmentWith(command: string, program: LocalProgram, flow: Flow): string | undefined {
  return projectEnvironments(program, flow).find((each) => commandIn(pythonIn(each, flow), command, flow));
}
