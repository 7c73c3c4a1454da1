import type { Filter } from "../findings/filter";
import type { Project, Workspace } from "./workspace";

export function filterOf({ options }: Workspace, { config }: Project): Filter {
  return { strict: options.strict ?? false, ignoredWarnings: config.ignore_warnings };
}
