import { dirname, join, resolve } from "node:path";
import type { Files } from "../source/files";
import { type Config, DEFAULT_CONFIG } from "./config";
import { loadConfig } from "./config-file";
import { confined, diskFiles } from "./disk";
import type { Options } from "./options";
import { CONFIG_NAME, hasRegistry, nearestRoot } from "./root";

/** How a front end uses its workspace, beside what options say. */
export interface Manner {
  /** Lives for one run of a command, so it need not watch the registry or Python for changes. */
  readonly brief?: boolean;
  /** Needs a registry, and never looks for one beside the graph. */
  readonly gate?: boolean;
  /** Reads nothing outside the root, and keeps the root, the mode and the config that it starts with. */
  readonly sealed?: boolean;
}

/** The surroundings of one graph, for one validation. */
export interface Project {
  readonly root: string | undefined;
  /** Also true where a registry is demanded and absent, which then fails each dataflow. */
  readonly usesRegistry: boolean;
  readonly config: Config;
  readonly files: Files;
}

/** A set of options, and the projects that they lead to. */
export class Workspace {
  readonly options: Options;
  readonly cwd: string;
  readonly #sealed: Project | undefined;

  constructor(
    given: Options,
    readonly manner: Manner = {},
  ) {
    // A caller in plain JavaScript may write null for an option that it does not set.
    this.options = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null));
    const cwd = resolve(this.options.cwd ?? ".");
    this.cwd = diskFiles(cwd).realPath(cwd) ?? cwd;
    this.#sealed = manner.sealed ? this.project() : undefined;
  }

  /** Where a graph's relative path starts. */
  get base(): string {
    return this.#sealed?.root ?? this.cwd;
  }

  project(graph?: string): Project {
    const { options, cwd, base, manner } = this;
    if (this.#sealed) return { ...this.#sealed, files: confined(diskFiles(base), base) };
    const files = diskFiles(cwd);
    const besideGraph = () => (graph && !manner.gate ? nearestRoot(dirname(graph), files) : undefined);
    const root = options.root === undefined ? (nearestRoot(cwd, files) ?? besideGraph()) : resolve(cwd, options.root);
    const own = root && files.kind(join(root, CONFIG_NAME)) ? join(root, CONFIG_NAME) : undefined;
    const configPath = options.config === undefined ? own : resolve(cwd, options.config);
    const isDemanded = options.root !== undefined || manner.gate === true;
    return {
      root,
      usesRegistry: !options.noRegistry && (isDemanded || (!!root && hasRegistry(root, files))),
      config: configPath ? loadConfig(configPath, files) : DEFAULT_CONFIG,
      files,
    };
  }
}
