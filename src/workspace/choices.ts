import { dirname, resolve } from "node:path";
import type { Choices } from "../dataflow/model";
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

/** A flag wins over the config. */
export function choicesFor(options: Options, project: Project, cwd: string): Choices {
  const { config } = project;
  return {
    declinesRegistry: options.noRegistry ?? false,
    dora: options.dora ?? config.dora,
    requestedEmbodiment: options.embodiment,
    defaultEmbodiment: config.embodiment,
    allowUnproven: options.allowUnproven ?? false,
    writesPlan: options.writeTurnPlan ?? false,
    hubIndex: chosenPath(options.hubIndex, "hub_index", project, cwd),
    deniesUnchecked: options.denyUnchecked ?? config.deny_unchecked,
    allowedFields: config.allow_fields,
  };
}
