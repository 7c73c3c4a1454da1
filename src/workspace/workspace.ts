// Turns options into the setting that a graph is judged in. The core's one way to the disk and to Python.
import { dirname, join, resolve } from "node:path";
import type { CampaignSetting } from "../campaign/model";
import type { Setting } from "../dataflow/model";
import type { PythonEnvironment } from "../dataflow/registry/launchable";
import { loadRegistry, type Registry } from "../dataflow/registry/registry";
import { type Files, isInside, under } from "../source/files";
import { type Config, DEFAULT_CONFIG, loadConfig } from "./config";
import { confined, diskFiles } from "./disk";
import { findCommand, findInterpreter } from "./interpreter";
import type { Options } from "./options";
import { Pythons } from "./python";
import { reusable } from "./reuse";
import { CONFIG_NAME, hasRegistry, nearestRoot } from "./root";

/** How a front end narrows what options allow. */
export interface Restrictions {
  /** Needs a registry, and never looks for one beside the graph. */
  readonly gate?: boolean;
  /** Reads nothing outside the root, and keeps the root and the config that it starts with. */
  readonly sealed?: boolean;
}

/** The surroundings of one graph, for one validation. */
export interface Project {
  readonly root: string | undefined;
  readonly config: Config;
  readonly files: Files;
}

export class Workspace {
  readonly cwd: string;
  readonly #registries = new Map<string, (files: Files) => Registry>();
  readonly #pythons = new Pythons();
  readonly #sealed: (Project & { hadRegistry: boolean }) | undefined;

  constructor(
    readonly options: Options,
    readonly restrictions: Restrictions = {},
  ) {
    const cwd = resolve(options.cwd ?? ".");
    this.cwd = diskFiles(cwd).realPath(cwd) ?? cwd;
    const first = restrictions.sealed ? this.project() : undefined;
    this.#sealed = first && { ...first, hadRegistry: !!first.root && hasRegistry(first.root, first.files) };
  }

  /** Where a graph's relative path starts. */
  get base(): string {
    return this.#sealed?.root ?? this.cwd;
  }

  project(graph?: string): Project {
    const { options, cwd, base } = this;
    if (this.#sealed) return { ...this.#sealed, files: confined(diskFiles(base), base) };
    const files = diskFiles(cwd);
    const besideGraph = () => (graph && !this.restrictions.gate ? nearestRoot(dirname(graph), files) : undefined);
    const root = options.root === undefined ? (nearestRoot(cwd, files) ?? besideGraph()) : resolve(cwd, options.root);
    const own = root && files.kind(join(root, CONFIG_NAME)) ? join(root, CONFIG_NAME) : undefined;
    const path = options.config === undefined ? own : resolve(cwd, options.config);
    return { root, config: path ? loadConfig(path, files) : DEFAULT_CONFIG, files };
  }

  /** The registry under the root. When there is none, it has a fault that says so. */
  registry({ root = this.cwd, files }: Project): Registry {
    const load = this.#registries.get(root) ?? reusable((disk) => loadRegistry(root, disk));
    this.#registries.set(root, load);
    return load(files);
  }

  #registryInForce(project: Project): Registry | undefined {
    const { root, files } = project;
    const isDemanded = this.options.root !== undefined || this.restrictions.gate || this.#sealed?.hadRegistry;
    return !this.options.noRegistry && (isDemanded || (root && hasRegistry(root, files)))
      ? this.registry(project)
      : undefined;
  }

  dataflowSetting(project: Project, registry = this.#registryInForce(project)): Setting {
    const { options, cwd } = this;
    const { root, config, files } = project;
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
      python: () => {
        python ??= this.#pythons.environment(
          findInterpreter(options.python, root ?? cwd, cwd, machine),
          registry?.distributions ?? [],
          cwd,
          machine,
        );
        return python;
      },
    };
  }

  campaignSetting({ root = this.cwd, config, files }: Project): CampaignSetting {
    const { provider, workers, requireExistingPlan, strict = false } = this.options;
    const planExists = (path: string): boolean => {
      const real = files.realPath(under(root, path));
      return !!real && files.kind(real) === "file" && isInside(files.realPath(root) ?? root, real);
    };
    const ignoredWarnings = config.ignore_warnings;
    return {
      policy: config.campaign,
      provider,
      workers,
      planExists: requireExistingPlan ? planExists : undefined,
      strict,
      ignoredWarnings,
    };
  }
}
