import type { Setting } from "../dataflow/model";
import type { PythonEnvironment } from "../dataflow/registry/launchable";
import { loadRegistry, type Registry, seemsToUsePip } from "../dataflow/registry/registry";
import { COMMAND_LINE } from "../findings/commands";
import { cached } from "../source/files";
import { memoize } from "../source/memo";
import { choicesFor, chosenPath } from "./choices";
import { filterOf } from "./filter";
import { findCommand, findInterpreter } from "./interpreter";
import { pythonEnvironment } from "./python";
import { siteFoldersFor } from "./site-folders";
import type { Project, Workspace } from "./workspace";

/** The registry under the root. When there is none, it has a fault that says so. */
export function registryOf({ cwd, usage }: Workspace, { root = cwd, files }: Project): Registry {
  return cached(files, `registry ${root}`, (own) => loadRegistry(root, own, usage.commands));
}

/** Loads the registry while Python starts, which otherwise happen one after the other. It changes no verdict. */
export async function warmUp(workspace: Workspace, project: Project): Promise<void> {
  const { root = workspace.cwd, files, machine } = project;
  if (!project.usesRegistry || !cached(files, `uses pip ${root}`, (own) => seemsToUsePip(root, own))) return;
  const { path } = findInterpreter(workspace.options.python, root, machine);
  // Whatever goes wrong here is met again, and reported, when the graph is judged.
  const asked = path && machine.prepareSearchPath(path).catch(() => {});
  registryOf(workspace, project);
  await asked;
}

function dotenvOf({ options, cwd }: Workspace, project: Project): ReadonlyMap<string, string> {
  const path = chosenPath(options.dotenv, "dotenv", project, cwd);
  if (path === undefined) return new Map();
  const { readDotenv } = require("./dotenv") as typeof import("./dotenv");
  return cached(project.machine, `dotenv ${path}`, (own) => readDotenv(path, own));
}

export function dataflowSetting(workspace: Workspace, project: Project): Setting {
  const { options, cwd } = workspace;
  const { root = cwd, config, files, machine } = project;
  const registry = project.usesRegistry ? registryOf(workspace, project) : undefined;
  const dotenv = dotenvOf(workspace, project);
  let python: PythonEnvironment | undefined;
  return {
    isTrial: false,
    ...choicesFor(options, project, cwd),
    files,
    registry,
    policy: config.dataflow,
    filter: filterOf(workspace, project),
    commands: workspace.usage.commands ?? COMMAND_LINE,
    cwd,
    platform: machine.platform,
    variable: memoize((name: string) => machine.variable(name) ?? (dotenv.has(name) ? `$${name}` : undefined)),
    dotenv,
    // Each trial of a fix asks again.
    hasCommand: memoize((name: string) => findCommand(name, machine) !== undefined),
    siteFolders: memoize((command: string) => siteFoldersFor(command, options.python, root, machine)),
    python() {
      python ??= pythonEnvironment(
        findInterpreter(options.python, root, machine),
        registry?.distributions ?? [],
        machine,
      );
      return python;
    },
  };
}
