import type { Setting } from "../dataflow/model";
import type { PythonEnvironment } from "../dataflow/registry/launchable";
import { loadRegistry, type Registry } from "../dataflow/registry/registry";
import type { Files } from "../source/files";
import { diskFiles } from "./disk";
import { findCommand, findInterpreter } from "./interpreter";
import { Pythons } from "./python";
import { reusable } from "./reuse";
import type { Project, Workspace } from "./workspace";

/** What is costly to load, kept for as long as its workspace lives. */
interface Kept {
  readonly registries: Map<string, (files: Files) => Registry>;
  readonly pythons: Pythons;
}

const keptByWorkspace = new WeakMap<Workspace, Kept>();

function keptFor(workspace: Workspace): Kept {
  const kept = keptByWorkspace.get(workspace) ?? { registries: new Map(), pythons: new Pythons() };
  keptByWorkspace.set(workspace, kept);
  return kept;
}

/** The registry under the root. When there is none, it has a fault that says so. */
export function registryOf(workspace: Workspace, { root = workspace.cwd, files }: Project): Registry {
  const { registries } = keptFor(workspace);
  const load = registries.get(root) ?? reusable((disk) => loadRegistry(root, disk));
  registries.set(root, load);
  return load(files);
}

export function dataflowSetting(workspace: Workspace, project: Project): Setting {
  const { options, cwd } = workspace;
  const { root = cwd, config, files } = project;
  const registry = project.usesRegistry ? registryOf(workspace, project) : undefined;
  // Python and commands lie outside the root, even for a server that is confined to it.
  const machine = diskFiles(cwd);
  let python: PythonEnvironment | undefined;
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
      python ??= keptFor(workspace).pythons.environment(
        findInterpreter(options.python, root, cwd, machine),
        wanted,
        cwd,
        machine,
      );
      return python;
    },
  };
}
