// The modules that a node imports at start and its interpreter does not have, and where each would come from.
import { join } from "node:path";
import type { Requirement } from "../../project/dependencies/dependency";
import { requirementsInFile, requirementsOfPackage } from "../../project/dependencies/python";
import { foldersUpFrom } from "../../project/folders";
import { moduleFile } from "../../project/imports/python-modules";
import { normalizedName } from "../../project/pyproject/name";
import { pythonPackageAbove } from "../../project/python/start/requires-python";
import type { Span } from "../../source/file";
import { memoize } from "../../source/memo";
import { derived, type Flow } from "../model";
import { packages } from "../project/launch";
import { doraModuleOf, foundFileName, installedVersion, type PythonRun, pythonRunsOf } from "./answers";
import { distributionsOf } from "./distributions";
import { commandOnPath } from "./environments";
import { isRequired, projectRequirements, requirementsOf } from "./requirements";

export interface MissingModule {
  readonly run: PythonRun;
  /** Top-level. */
  readonly name: string;
  /** The same, or the part that a namespace package of that name lacks. */
  readonly dotted: string;
  /** What may still bring it, so that its absence proves nothing. */
  readonly mayComeFrom: string | undefined;
  /** The import, unless dora or a launcher makes it. */
  readonly at: Span | undefined;
}

/** `uv run` and `pixi run` bring the environment up to date before they start a program. */
export function isSyncedAtLaunch({ interpreter: { manager } }: PythonRun, flow: Flow): boolean {
  return !!manager && manager.tool !== "poetry" && !!commandOnPath(manager.tool, flow);
}

/** That update as a message names it, if it would install something, and so perhaps the missing module. */
function pendingUpdate(run: PythonRun, flow: Flow): string | undefined {
  const { manager } = run.interpreter;
  if (!manager || !isSyncedAtLaunch(run, flow)) return undefined;
  const isInstalled = (name: string) => installedVersion(name, run, flow);
  const isCurrent = manager.tool === "uv" && projectRequirements(manager.project, flow).every(isInstalled);
  return isCurrent ? undefined : `the update that ${manager.tool} makes at launch`;
}

export const missingModulesIn = memoize((run: PythonRun, flow: Flow): MissingModule[] => {
  return [...run.imports].flatMap(([name, needed]) => {
    const answer = run.inquiry.modules.get(name)?.();
    const isOtherDora = name === "dora" && doraModuleOf(run, flow)?.is === "other";
    if (!answer || (answer.is === "found" && !isOtherDora)) return [];
    const dotted = answer.is === "missing" && name !== "dora" ? answer.name : name;
    const [, at = needed.at] =
      [...needed.inner].find(([inner]) => dotted !== name && `${inner}.`.startsWith(`${dotted}.`)) ?? [];
    const hook = answer.is === "unknown" ? foundFileName(answer.hook, run, flow) : undefined;
    return [{ run, name, dotted, at, mayComeFrom: hook ?? needed.mayComeFrom ?? pendingUpdate(run, flow) }];
  });
});

/** Only those that are sure to be missing at launch too. */
export const missingModulesOf = derived((flow): MissingModule[] =>
  pythonRunsOf(flow).flatMap((run) => missingModulesIn(run, flow).filter(({ mayComeFrom }) => !mayComeFrom)),
);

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
export function requirementFor(missing: MissingModule, flow: Flow): Requirement | undefined {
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
