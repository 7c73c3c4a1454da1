// Where a missing module would come from: a distribution, a requirement, or a folder of the project.
import { join } from "node:path";
import { requirementsInFile, requirementsOfPackage } from "../../project/dependencies/python";
import { foldersUpFrom } from "../../project/folders";
import { normalizedName } from "../../project/pyproject/name";
import { moduleFile } from "../../project/python/modules";
import { pythonPackageAbove } from "../../project/python/start/requires-python";
import { memoize } from "../../source/memo";
import { derived, type Flow } from "../model";
import { packages } from "../project/location";
import { installedVersion } from "./answers";
import { distributionsOf } from "./distributions";
import type { MissingModule } from "./missing-modules";
import { isRequired, type PlacedRequirement, requirementsOf } from "./requirements";

/** The parts of a namespace package are named after both words, unless that package is only a stray folder. */
export function distributionNames({ run, name, dotted }: MissingModule, { setting: { files } }: Flow): string[] {
  const isStray =
    run.searchPath.some((folder) => files.kind(join(folder, name))) ||
    run.facts.searchPath.some((folder) => files.list(join(folder, name)).join() === "__pycache__");
  return (distributionsOf(dotted) ?? [isStray ? name : dotted]).map(normalizedName);
}

/** The lines of each `requirements.txt` at or above the graph, which a person installs where no `build` does. */
const listedRequirementsOf = derived((flow) =>
  foldersUpFrom(flow.folder, flow.project.folder).flatMap((folder) =>
    requirementsInFile(join(folder, "requirements.txt"), flow.setting.files),
  ),
);

/** What the node's package, its `build` or the project asks for, and is not installed. */
export function requirementFor(missing: MissingModule, flow: Flow): PlacedRequirement | undefined {
  const candidates = distributionNames(missing, flow);
  const listed = listedRequirementsOf(flow).filter((each) => isRequired(each, missing.run, flow));
  return [...requirementsOf(missing.run, flow), ...listed].find(
    ({ name }) => candidates.includes(name) && !installedVersion(name, missing.run, flow),
  );
}

/** A package to install, or else the module's file. */
export const projectCopyOf = memoize(
  ({ run, name, dotted }: MissingModule, flow: Flow): { package?: string; file?: string } => {
    if (name === "dora") return {};
    const { start, installed = [] } = run.code?.launch ?? {};
    const [project, cwd] = [flow.project, run.program.node.workingFolder];
    // Python does not look in the working folder for a script's imports, though many authors expect it to.
    const file = moduleFile(dotted, [...(start?.importFolders ?? installed), cwd], flow.setting.files);
    const owner = file && file !== join(cwd, `${name}.py`) ? pythonPackageAbove(file, project) : undefined;
    if (file) return owner ? { package: owner.folder } : { file };
    const [only, other] = distributionsOf(dotted) ? [] : packages().packagesWithModule(`${dotted}.__init__`, project);
    return only && !other ? { package: only.folder } : {};
  },
);

/** Whether installing `one` also installs `other`. */
export function isDependencyOf(other: MissingModule, one: MissingModule, flow: Flow): boolean {
  if (one.name === "dora") return other.name === "pyarrow";
  const folder = other.name === "dora" ? undefined : projectCopyOf(one, flow).package;
  const needs = folder ? requirementsOfPackage(folder, flow.setting.files) : [];
  return needs.some((each) => isRequired(each, one.run, flow) && distributionNames(other, flow).includes(each.name));
}
