// The modules that a node imports at start and its interpreter does not have.
import type { Span } from "../../source/file";
import { derived, type Flow } from "../model";
import { doraModuleOf, installedVersion, type PythonRun, pythonRunsOf } from "./answers";
import { machineOf } from "./environments";
import { projectRequirements } from "./requirements";

export interface MissingModule {
  readonly run: PythonRun;
  readonly name: string;
  /** The import, unless dora or a launcher makes it. */
  readonly at: Span | undefined;
}

/** `uv run` and `pixi run` bring the environment up to date before they start a program. */
export function isSyncedAtLaunch({ interpreter: { manager } }: PythonRun, flow: Flow): boolean {
  return !!manager && manager.tool !== "poetry" && !!machineOf(flow).findCommand(manager.tool, flow.setting.cwd);
}

/** Whether that update would install something, and so perhaps the missing module. */
export function mayGainPackages(run: PythonRun, flow: Flow): boolean {
  const { manager } = run.interpreter;
  if (!manager || !isSyncedAtLaunch(run, flow)) return false;
  return (
    manager.tool !== "uv" ||
    projectRequirements(manager.project, flow).some((name) => !installedVersion(name, run, flow))
  );
}

export function missingModulesIn(run: PythonRun, flow: Flow): MissingModule[] {
  const isMissing = (name: string): boolean =>
    run.inquiry.modules.get(name)?.()?.is === "missing" || (name === "dora" && doraModuleOf(run, flow)?.is === "other");
  return [...run.imports].flatMap(([name, at]) => (isMissing(name) ? [{ run, name, at }] : []));
}

/** Only those that are sure to be missing at launch too. */
export const missingModulesOf = derived((flow): MissingModule[] =>
  pythonRunsOf(flow).flatMap((run) => {
    const missing = missingModulesIn(run, flow);
    return missing.length > 0 && mayGainPackages(run, flow) ? [] : missing;
  }),
);
