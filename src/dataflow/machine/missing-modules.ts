// The modules that a node imports at start and its interpreter does not have.
import type { Span } from "../../source/file";
import { memoize } from "../../source/memo";
import { derived, type Flow } from "../model";
import { doraModuleOf, foundFileName, installedVersion, type PythonRun, pythonRunsOf } from "./answers";
import { commandOnPath } from "./environments";
import { projectRequirements } from "./requirements";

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

/** Whether that update would install something, and so perhaps the missing module. */
function mayGainPackages(run: PythonRun, flow: Flow): boolean {
  const { manager } = run.interpreter;
  if (!manager || !isSyncedAtLaunch(run, flow)) return false;
  return (
    manager.tool !== "uv" ||
    projectRequirements(manager.project, flow).some((name) => !installedVersion(name, run, flow))
  );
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
    const update = mayGainPackages(run, flow)
      ? `the update that ${run.interpreter.manager?.tool} makes at launch`
      : undefined;
    return [{ run, name, dotted, at, mayComeFrom: hook ?? needed.mayComeFrom ?? update }];
  });
});

/** Only those that are sure to be missing at launch too. */
export const missingModulesOf = derived((flow): MissingModule[] =>
  pythonRunsOf(flow).flatMap((run) => missingModulesIn(run, flow).filter(({ mayComeFrom }) => !mayComeFrom)),
);
