import { dirname, resolve } from "node:path";
import { type Dora, namedDora, VERSION_HINT } from "../dataflow/dora/dora";
import type { Choices } from "../dataflow/model";
import { quoted } from "../findings/wording";
import { UsageError } from "../source/usage-error";
import type { Options } from "./options";
import type { Project } from "./workspace";

/** A flag's path starts at the working directory, and a key's at the config's folder. */
export function chosenPath(
  flag: string | undefined,
  key: "hub_index" | "dotenv",
  project: Project,
  cwd: string,
): string | undefined {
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

/** A flag wins over the config. */
export function choicesFor(options: Options, project: Project, cwd: string): Choices {
  const { config } = project;
  return {
    declinesRegistry: options.noRegistry ?? false,
    dora: doraFrom(options.dora, "flag") ?? doraFrom(config.dora, "config"),
    requestedEmbodiment: options.embodiment,
    defaultEmbodiment: config.embodiment,
    allowUnproven: options.allowUnproven ?? false,
    writesPlan: options.writeTurnPlan ?? false,
    hubIndex: chosenPath(options.hubIndex, "hub_index", project, cwd),
    deniesUnchecked: options.denyUnchecked ?? config.deny_unchecked,
    allowedFields: config.allow_fields,
  };
}
