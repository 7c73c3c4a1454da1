import { dirname, resolve } from "node:path";
import type { Choices } from "../dataflow/model";
import type { Options } from "./options";
import type { Project } from "./workspace";

/** A flag wins over the config. */
export function choicesFor(options: Options, { config, configPath }: Project, cwd: string): Choices {
  const configured = config.hub_index && resolve(dirname(configPath ?? cwd), config.hub_index);
  return {
    declinesRegistry: options.noRegistry ?? false,
    dora: options.dora ?? config.dora,
    requestedEmbodiment: options.embodiment,
    defaultEmbodiment: config.embodiment,
    allowUnproven: options.allowUnproven ?? false,
    writesPlan: options.writeTurnPlan ?? false,
    hubIndex: options.hubIndex === undefined ? configured : resolve(cwd, options.hubIndex),
    allowedFields: config.allow_fields,
  };
}
