import type { Setting } from "../dataflow/model";
import type { PythonEnvironment } from "../dataflow/registry/launchable";
import { loadRegistry, type Registry, seemsToUsePip } from "../dataflow/registry/registry";
import type { Files } from "../source/files";
import { diskFiles } from "./disk";
import { findCommand, findInterpreter } from "./interpreter";
import { pythonEnvironment } from "./python";
import { reusable } from "./reuse";
import { SearchPaths } from "./search-path";
import type { Project, Workspace } from "./workspace";

/** What is costly to load for one root. */
interface Loaded {
  readonly load: (files: Files) => Registry;
  registry?: Registry;
  python?: PythonEnvironment | undefined;
}

const kept = new WeakMap<Workspace, { roots: Map<string, Loaded>; searchPaths: SearchPaths }>();

function keptFor(
  workspace: Workspace,
  { root = workspace.cwd }: Project,
): { loaded: Loaded; searchPaths: SearchPaths } {
  const { roots, searchPaths } = kept.get(workspace) ?? {
    roots: new Map<string, Loaded>(),
    searchPaths: new SearchPaths(),
  };
  const loaded = roots.get(root) ?? { load: reusable((files) => loadRegistry(root, files)) };
  kept.set(workspace, { roots: roots.set(root, loaded), searchPaths });
  return { loaded, searchPaths };
}

/** The registry under the root. When there is none, it has a fault that says so. */
export function registryOf(workspace: Workspace, project: Project): Registry {
  const { loaded } = keptFor(workspace, project);
  if (loaded.registry && workspace.manner.brief) return loaded.registry;
  loaded.registry = loaded.load(project.files);
  loaded.python = undefined;
  return loaded.registry;
}

/** Loads the registry while Python starts, which otherwise happen one after the other. It changes no verdict. */
export async function warmUp(workspace: Workspace, project: Project): Promise<void> {
  const { options, cwd } = workspace;
  const { root = cwd, files } = project;
  const { loaded, searchPaths } = keptFor(workspace, project);
  if (!project.usesRegistry || loaded.registry || !seemsToUsePip(root, files)) return;
  const { path } = findInterpreter(options.python, root, cwd, files);
  // Whatever goes wrong here is met again, and reported, when the graph is judged.
  const asked = path && searchPaths.askAhead(path).catch(() => {});
  registryOf(workspace, project);
  await asked;
}

export function dataflowSetting(workspace: Workspace, project: Project): Setting {
  const { options, cwd } = workspace;
  const { root = cwd, config, files } = project;
  const registry = project.usesRegistry ? registryOf(workspace, project) : undefined;
  // Python and commands lie outside the root, even for a server that is confined to it.
  const machine = diskFiles(cwd);
  const { loaded, searchPaths } = keptFor(workspace, project);
  return {
    files,
    registry,
    policy: config.dataflow,
    declinesRegistry: options.noRegistry ?? false,
    dora: options.dora ?? config.dora,
    embodiment: options.embodiment ?? config.embodiment,
    allowUnproven: options.allowUnproven ?? false,
    writesPlan: options.writeTurnPlan ?? false,
    strict: options.strict ?? false,
    ignoredWarnings: config.ignore_warnings,
    variable: (name) => (Object.hasOwn(process.env, name) ? process.env[name] : undefined),
    hasCommand: (name) => findCommand(name, machine) !== undefined,
    python() {
      const wanted = registry?.distributions ?? [];
      loaded.python ??= pythonEnvironment(
        findInterpreter(options.python, root, cwd, machine),
        wanted,
        searchPaths,
        machine,
      );
      return loaded.python;
    },
  };
}
