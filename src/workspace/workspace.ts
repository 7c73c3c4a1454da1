import { dirname, join, resolve } from "node:path";
import type { Commands } from "../findings/commands";
import type { Filter } from "../findings/filter";
import { confined } from "../host/confined";
import type { Host } from "../host/host";
import { emptyRecording, recorder } from "../host/recorder";
import { type Cache, snapshot } from "../host/snapshot";
import { caching, type Files, nameFrom, type Recording } from "../source/files";
import { type Config, DEFAULT_CONFIG } from "./config";
import type { Options } from "./options";
import { CONFIG_NAME, hasRegistry, nearestRoot } from "./root";

/** How an adapter uses its workspace, beside what options say. */
export interface Usage {
  /** Lives for one run of a command, so it need not watch files for changes. */
  readonly singleRun?: boolean;
  /** Needs a registry, and never looks for one beside the graph. */
  readonly gate?: boolean;
  /** Reads nothing outside the root, and keeps the root, the mode and the config that it starts with. */
  readonly confinedToRoot?: boolean;
  /** Also asks whether each node would start on this machine, with or without dora's `--uv`. */
  readonly preflight?: { readonly uv: boolean };
  /** How hints name graphvet's own commands. By default, as the command line has them. */
  readonly commands?: Commands;
}

/** The surroundings of one graph, for one check. */
export interface Project {
  readonly root: string | undefined;
  /** Also true where a registry is demanded and absent, which then fails each dataflow. */
  readonly usesRegistry: boolean;
  readonly config: Config;
  /** The file that `config` was read from. */
  readonly configPath: string | undefined;
  readonly files: Files;
  /** For Python and commands, which lie outside the root even when `files` is confined to it. */
  readonly machine: Host;
  /** All that the check has read or looked for so far, through either. */
  readonly recording: Recording;
}

/** Most projects have no config, and its reader is large. */
const loadConfig = caching((path: string, files: Files) =>
  (require("./config-file") as typeof import("./config-file")).loadConfig(path, files),
);

/** A host, a set of options, and the projects that they lead to. */
export class Workspace {
  readonly options: Options;
  readonly #caches: Record<"machine" | "root", Cache> = { machine: new Map(), root: new Map() };
  readonly #fixed: Project | undefined;
  #snapshot: Host | undefined;

  constructor(
    readonly host: Host,
    given: Options,
    readonly usage: Usage = {},
  ) {
    // A caller in plain JavaScript may write null for an option that it does not set.
    this.options = Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null));
    this.#fixed = usage.confinedToRoot ? this.project() : undefined;
  }

  get cwd(): string {
    return this.host.cwd;
  }

  /** Where a graph's relative path starts. */
  get base(): string {
    return this.#fixed?.root ?? this.cwd;
  }

  /** With `graph`, its config is the one that holds for that path. */
  project(graph?: string): Project {
    const project = this.surroundings(graph && dirname(graph));
    if (!graph || project.config.override.length === 0) return project;
    const { withOverrides } = require("./patterns") as typeof import("./patterns");
    return { ...project, config: withOverrides(graph, project) };
  }

  filterFor({ config }: Pick<Project, "config">): Filter {
    return { strict: this.options.strict ?? false, ignoredWarnings: config.ignore_warnings };
  }

  /** The host as one check sees it, or as all the checks of a single run do. */
  view(): Host {
    const view = this.#snapshot ?? snapshot(this.host, this.#caches.machine);
    if (this.usage.singleRun) this.#snapshot = view;
    return view;
  }

  /** The project of a graph in this folder, without the config's overrides. */
  surroundings(folder: string | undefined): Project {
    const { options, cwd, base, usage } = this;
    const view = this.view();
    const recording = emptyRecording();
    const machine = recorder(view, recording);
    if (this.#fixed) {
      const nameOf = (path: string): string => nameFrom(base, path);
      const read: Files["read"] = (path, how) => this.host.read(path, { name: nameOf(path), ...how });
      const inRoot = snapshot(confined({ ...view, nameOf, read }, base), this.#caches.root);
      return { ...this.#fixed, files: recorder(inRoot, recording), machine, recording };
    }
    const besideGraph = () => (folder && !usage.gate ? nearestRoot(folder, machine) : undefined);
    const root = options.root === undefined ? (nearestRoot(cwd, machine) ?? besideGraph()) : resolve(cwd, options.root);
    const own = root && machine.kind(join(root, CONFIG_NAME)) ? join(root, CONFIG_NAME) : undefined;
    const configPath = options.config === undefined ? own : resolve(cwd, options.config);
    const isDemanded = options.root !== undefined || usage.gate === true;
    return {
      root,
      usesRegistry: !options.noRegistry && (isDemanded || (!!root && hasRegistry(root, machine))),
      config: configPath ? loadConfig(configPath, machine) : DEFAULT_CONFIG,
      configPath,
      files: machine,
      machine,
      recording,
    };
  }
}
