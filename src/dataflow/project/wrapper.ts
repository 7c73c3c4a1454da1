// The tool or the virtual environment through which a node's Python is started.
import { basename, dirname, join, resolve } from "node:path";
import { quoted } from "../../findings/wording";
import type { LocalPackage } from "../../project/product";
import { isPythonProject } from "../../project/pyproject/layout";
import { type Launch, runnerCallIn } from "../../project/python/command-line";
import type { Runner, RunnerCall } from "../../project/python/runners";
import { isUnknown, type Unknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import type { Flow, LocalProgram } from "../model";
import { argumentsOf, launchedOf } from "./arguments";
import { packages, perLaunch, uvMovedFor } from "./launch";

export interface Wrapper {
  readonly tool: Runner | "venv";
  /** Where the program starts, after `--directory`. */
  readonly cwd: string;
  /** The folder of the `pyproject.toml` or `pixi.toml` that it uses. */
  readonly project?: string | undefined;
  /** The folder of its environment, where the files tell. It need not be there yet. */
  readonly environment?: string | undefined;
  /** After conda's `-n` or `-p`, or pixi's `-e`. */
  readonly environmentName?: string | undefined;
  /** The packages of the project that are installed in that environment. */
  readonly packages: readonly LocalPackage[];
  /** A flag changes what the environment holds. */
  readonly changesEnvironment?: boolean;
  /** The requirements after uv's `--with`. */
  readonly added?: readonly string[];
  /** Why its line or its project was not read. */
  readonly problem?: Unknown | undefined;
  /** What a pixi task runs in place of the word on the line. */
  readonly task?: Launch | undefined;
}

const CHANGES_ENVIRONMENT =
  "-w --with --with-editable --with-requirements --isolated --active -s --script --no-project".split(" ");
const USUAL_ENVIRONMENT = /(^|[\\/])(\.?v?env([-_.\d][^\\/]*)?|\.pixi[\\/]envs[\\/][^\\/]+)$/;

/** The virtual environment whose `bin` holds a program. */
export function environmentOf({ path }: LocalProgram, { setting }: Flow): string | undefined {
  if (!/^(bin|Scripts)$/.test(basename(dirname(path)))) return undefined;
  const folder = resolve(path, "..", "..");
  return USUAL_ENVIRONMENT.test(folder) || setting.files.kind(join(folder, "pyvenv.cfg")) ? folder : undefined;
}

function runnerWrapper(call: RunnerCall, from: string, { setting }: Flow): Wrapper {
  const { tool, line, environmentName } = call;
  const cwd = resolve(from, call.directory ?? ".");
  const changesEnvironment = line.has(...CHANGES_ENVIRONMENT);
  const added = line.all("-w", "--with");
  const alone: Wrapper = { tool, cwd, environmentName, changesEnvironment, packages: [], added };
  if (line.unknownFlag) {
    const reason = `its \`args\` give ${tool} the flag ${quoted(line.unknownFlag)}, whose effect is not known; without it, the line would be followed`;
    return { ...alone, problem: { reason } };
  }
  if (tool === "conda" || tool === "pipenv" || line.has("--no-project")) return alone;
  const project = packages().managedProjectOf(call, from, setting.files);
  // `uv run` works without a project too.
  if (isUnknown(project)) return project.lack?.kind === "python project" ? alone : { ...alone, problem: project };
  const { folder, environment, task } = project;
  const found = { ...alone, project: folder, environment, packages: project.packages };
  return task && isUnknown(task) ? { ...found, problem: task } : { ...found, task };
}

export const wrapperOf = perLaunch((program, flow): Wrapper | undefined => {
  const cwd = program.node.workingFolder;
  const call = runnerCallIn(program.relative, argumentsOf(program, flow));
  const problem = call?.tool === "uv" ? uvMovedFor(program.node, flow) : undefined;
  if (problem) return { tool: "uv", cwd, packages: [], problem };
  if (call) return call.command === "run" || call.line.unknownFlag ? runnerWrapper(call, cwd, flow) : undefined;
  const environment = environmentOf(program, flow);
  if (!environment) return undefined;
  const { files } = flow.setting;
  const home = dirname(environment.replace(/[\\/]envs[\\/][^\\/]+$/, ""));
  const project = isPythonProject(home, files) ? home : undefined;
  const folders = project ? packages().packagesInEnvironmentOf(project, files) : [];
  const installed = folders.map((folder): LocalPackage => ({ tool: "python", folder }));
  return { tool: "venv", cwd, project, environment, packages: installed };
});

/** The script, module or command that a node's `args` start, with the folder that it starts in. */
export const launchOf = memoize((program: LocalProgram, flow: Flow): Launch | undefined => {
  const launched = launchedOf(program, flow);
  if (!launched) return undefined;
  const wrapper = wrapperOf(program, flow);
  if (wrapper?.tool === "uv" && uvMovedFor(program.node, flow)) return undefined;
  return wrapper?.task ?? { cwd: wrapper?.cwd ?? program.node.workingFolder, ...launched };
});

/** A wrapper may start its program in another folder, as `uv run --directory` does. */
export const startFolderOf = (program: LocalProgram, flow: Flow): string =>
  launchOf(program, flow)?.cwd ?? program.node.workingFolder;
