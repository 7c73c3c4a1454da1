// Where the environments of uv, conda, Poetry and pixi lie.
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { quoted } from "../../findings/wording";
import { foldersUpFrom } from "../../project/folders";
import { pyprojectFoldersFrom } from "../../project/pyproject/layout";
import { pyprojectIn } from "../../project/pyproject/manifest";
import { workspaceRootOf } from "../../project/pyproject/workspace";
import { isUnknown, type Unknown } from "../../project/unknown";
import { ifReadable } from "../../source/file";
import type { Flow } from "../model";
import type { Wrapper } from "../project/wrapper";
import type { ThisMachine } from "../this-machine";

export interface Environment {
  /** It may not be there. */
  readonly python: string;
  /** The tool that keeps it equal to a project's lock, and so the one to install with. */
  readonly manager?: { readonly tool: "uv" | "poetry" | "pixi"; readonly project: string };
}

export function machineOf({ setting }: Flow): ThisMachine {
  if (!setting.thisMachine) throw new Error("only `preflight` may ask about the machine");
  return setting.thisMachine;
}

/** As the user's shell would find it. */
export const commandOnPath = (name: string, flow: Flow): string | undefined =>
  machineOf(flow).findCommand(name, flow.setting.cwd);

export const uvOf = (flow: Flow): string | undefined => commandOnPath("uv", flow);

export function pythonIn(prefix: string, { setting: { files, platform } }: Flow): string {
  if (platform !== "win32") return join(prefix, "bin", "python");
  return join(prefix, files.kind(join(prefix, "pyvenv.cfg")) ? "Scripts" : ".", "python.exe");
}

/** Whether this Python lies in a virtual or a conda environment. */
export function isEnvironment(python: string, { setting: { files } }: Flow): boolean {
  return ["pyvenv.cfg", "conda-meta"].some((name) => files.kind(join(dirname(dirname(python)), name)));
}

export function commandIn(python: string, name: string, { setting }: Flow): string | undefined {
  const folder = dirname(python);
  const places = setting.platform === "win32" ? [`${name}.exe`, `Scripts/${name}.exe`] : [name];
  return places.map((place) => join(folder, place)).find((path) => setting.files.kind(path) === "file");
}

/** What `uv python find` answers. Nothing, where there is no uv or it finds no Python. */
export function pythonFoundByUv(folder: string, flow: Flow): string | Unknown | undefined {
  const uv = uvOf(flow);
  const answer = uv && machineOf(flow).uvPython(uv, folder);
  if (!answer) return undefined;
  if (typeof answer === "string") return { reason: `\`uv python find\` ${answer}` };
  return answer.path && flow.setting.files.kind(answer.path) === "file" ? answer.path : undefined;
}

function uvProjectEnvironment(project: string, flow: Flow): Environment | Unknown {
  const { files, variable } = flow.setting;
  const pyproject = pyprojectIn(project, files);
  if (isUnknown(pyproject)) return pyproject;
  const prefix = resolve(workspaceRootOf(pyproject, files).folder, variable("UV_PROJECT_ENVIRONMENT") || ".venv");
  return { python: pythonIn(prefix, flow), manager: { tool: "uv", project } };
}

/** The environment that `uv pip` installs into, and that `uv run` uses outside a project. */
export function uvPipEnvironment(folder: string, flow: Flow): Environment | Unknown | undefined {
  const { files, variable, cwd } = flow.setting;
  const named = machineOf(flow).namedPython?.path;
  const found = named ?? pythonFoundByUv(folder, flow);
  if (found) return typeof found === "string" ? { python: found } : found;
  const venvs = foldersUpFrom(folder).map((each) => join(each, ".venv"));
  const prefix = variable("VIRTUAL_ENV") || variable("CONDA_PREFIX") || venvs.find((each) => files.kind(each));
  return prefix ? { python: pythonIn(resolve(cwd, prefix), flow) } : undefined;
}

/** In a project, `uv run` ignores the active environment. Nothing, where it takes the Python on PATH. */
export function uvRunEnvironment(folder: string, flow: Flow): Environment | Unknown | undefined {
  const [project] = pyprojectFoldersFrom(folder, flow.setting.files);
  return project ? uvProjectEnvironment(project, flow) : uvPipEnvironment(folder, flow);
}

/** conda itself is too slow to ask, so this looks where it would. */
export function condaEnvironment(name: string, flow: Flow): Environment | Unknown {
  const { files, variable, cwd } = flow.setting;
  const conda = variable("CONDA_EXE") ?? commandOnPath("conda", flow);
  const program = conda && files.realPath(conda);
  const roots = [program && dirname(dirname(program)), variable("MAMBA_ROOT_PREFIX")].flatMap((root) => root || []);
  const home = variable("HOME") ?? variable("USERPROFILE");
  const own = home ? [join(home, ".conda")] : [];
  const lists = own.flatMap((folder) => ifReadable(files.read(join(folder, "environments.txt"))) ?? []);
  const listed = lists.flatMap(({ text }) => text.split(/\r?\n/)).filter((line) => basename(line) === name);
  const folders = [
    ...["CONDA_ENVS_PATH", "CONDA_ENVS_DIRS"].flatMap((each) => variable(each)?.split(delimiter) ?? []),
    ...[...roots, ...own].map((root) => join(root, "envs")),
  ];
  const prefixes = name === "base" ? roots : [...folders.map((folder) => resolve(cwd, folder, name)), ...listed];
  const python = prefixes.map((prefix) => pythonIn(prefix, flow)).find((path) => files.kind(path));
  return python ? { python } : { reason: `the conda environment ${quoted(name)} was not found` };
}

function poetryEnvironment(project: string, flow: Flow): Environment | Unknown {
  const { files, variable, cwd } = flow.setting;
  const prefix = resolve(cwd, variable("VIRTUAL_ENV") || join(project, ".venv"));
  if (!files.kind(prefix)) return { reason: "Poetry keeps its environment outside the project" };
  return { python: pythonIn(prefix, flow), manager: { tool: "poetry", project } };
}

/** Nothing, where the wrapper takes the Python on PATH. */
export function wrapperEnvironment(wrapper: Wrapper, flow: Flow): Environment | Unknown | undefined {
  const { tool, cwd, project, environment, environmentName } = wrapper;
  if (wrapper.problem) return wrapper.problem;
  if (wrapper.changesEnvironment) return { reason: `a flag of \`${tool} run\` may change its environment` };
  if (tool === "uv") return project ? uvProjectEnvironment(project, flow) : uvPipEnvironment(cwd, flow);
  if (tool === "poetry" && project) return poetryEnvironment(project, flow);
  if (tool === "pixi" && project && environment)
    return { python: pythonIn(environment, flow), manager: { tool, project } };
  if (tool === "conda" && environmentName?.includes("/"))
    return { python: pythonIn(resolve(cwd, environmentName), flow) };
  if (tool === "conda" && environmentName) return condaEnvironment(environmentName, flow);
  return { reason: `the environment of \`${tool} run\` was not found` };
}
