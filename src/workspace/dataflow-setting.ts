import { dirname, resolve } from "node:path";
import { type Dora, namedDora, VERSION_HINT } from "../dataflow/dora/dora";
import type { Setting } from "../dataflow/model";
import { loadRegistry, type Registry, seemsToUsePip } from "../dataflow/registry/registry";
import { COMMAND_LINE } from "../findings/commands";
import { quoted } from "../findings/wording";
import { cached } from "../source/files";
import { memoize } from "../source/memo";
import { UsageError } from "../source/usage-error";
import { findCommand, findInterpreter } from "./interpreter";
import type { Options } from "./options";
import { pythonEnvironment, siteFoldersFor } from "./python";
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

/** A flag's path starts at the working directory, and a key's at the config's folder. */
function chosenPath(flag: string | undefined, key: "hub_index" | "dotenv", project: Project, cwd: string) {
  if (flag !== undefined) return resolve(cwd, flag);
  const configured = project.config[key];
  return configured && resolve(dirname(project.configPath ?? cwd), configured);
}

function doraFrom(written: Options["dora"], from: "flag" | "config"): Dora | undefined {
  if (written === undefined) return undefined;
  const dora = namedDora(written, from);
  if (!dora) throw new UsageError(`${quoted(String(written))} is not a known version of dora. ${VERSION_HINT}`);
  return dora;
}

function dotenvOf({ options, cwd }: Workspace, project: Project): ReadonlyMap<string, string> {
  const path = chosenPath(options.dotenv, "dotenv", project, cwd);
  if (path === undefined) return new Map();
  return (require("./dotenv") as typeof import("./dotenv")).readDotenv(path, project.machine);
}

/** A flag wins over the config. */
export function dataflowSetting(workspace: Workspace, project: Project): Setting {
  const { options, cwd } = workspace;
  const { root = cwd, config, files, machine } = project;
  const registry = project.usesRegistry ? registryOf(workspace, project) : undefined;
  const dotenv = dotenvOf(workspace, project);
  const interpreter = memoize(() => findInterpreter(options.python, root, machine));
  return {
    isTrial: false,
    declinesRegistry: options.noRegistry ?? false,
    dora: doraFrom(options.dora, "flag") ?? doraFrom(config.dora, "config"),
    requestedEmbodiment: options.embodiment,
    defaultEmbodiment: config.embodiment,
    allowUnproven: options.allowUnproven ?? false,
    writesPlan: options.writeTurnPlan ?? false,
    hubIndex: chosenPath(options.hubIndex, "hub_index", project, cwd),
    deniesUnchecked: options.denyUnchecked ?? config.deny_unchecked,
    allowedFields: config.allow_fields,
    files,
    registry,
    policy: config.dataflow,
    filter: workspace.filterFor(project),
    commands: workspace.usage.commands ?? COMMAND_LINE,
    cwd,
    platform: machine.platform,
    variable: memoize((name: string) => machine.variable(name) ?? (dotenv.has(name) ? `$${name}` : undefined)),
    dotenv,
    // Each trial of a fix asks again.
    hasCommand: memoize((name: string) => findCommand(name, machine) !== undefined),
    siteFolders: memoize((command: string) =>
      siteFoldersFor([interpreter().path, findCommand(command, machine)], machine),
    ),
    python: memoize(() => pythonEnvironment(interpreter(), registry?.distributions ?? [], machine)),
  };
}
