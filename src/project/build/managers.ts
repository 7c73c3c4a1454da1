// A line that runs uv, Poetry or pixi.
import { resolve } from "node:path";
import type { Files } from "../../source/files";
import { managedProjectOf } from "../python/managed";
import type { RunnerCall } from "../python/runners";
import { ifKnown, isUnknown } from "../unknown";
import { packagesStep } from "./pip";
import { notUnderstood, type Step, unread } from "./step";

function installStep(call: RunnerCall, cwd: string, files: Files): Step {
  const project = managedProjectOf(call, cwd, files);
  if (isUnknown(project)) return unread(project);
  const { environment, unpackaged, packages, gap } = project;
  const folders = packages.map(({ folder }) => folder);
  const { built = [], ...step } = packagesStep(folders, files);
  return {
    ...step,
    built: built.filter(({ product }) => product.folder !== unpackaged),
    unpackaged: built.map(({ product }) => product).filter(({ folder }) => folder === unpackaged),
    packages,
    environment,
    gap: step.gap ?? gap,
  };
}

export function managerStep(call: RunnerCall, cwd: string, files: Files): Step {
  const { tool, command, line } = call;
  if (line.unknownFlag) return notUnderstood(tool, command, line.unknownFlag);
  switch (`${tool} ${command}`) {
    case "uv sync":
    case "poetry install":
    case "poetry sync":
    case "pixi install":
      return installStep(call, cwd, files);
    case "uv run": {
      // It syncs the project, if there is one, and then starts a program that may write any file.
      const step = installStep(call, cwd, files);
      return { ...step, lacks: step.lacks?.filter(({ kind }) => kind !== "python project"), alsoMakes: "anything" };
    }
    case "uv venv": {
      const [named] = line.operands;
      const project = named ? undefined : ifKnown(managedProjectOf(call, cwd, files));
      const here = resolve(cwd, call.directory ?? ".");
      const environment = project?.folder === here ? project.environment : resolve(here, named ?? ".venv");
      return { alsoMakes: "commands", environment };
    }
    case "uv lock":
    case "poetry lock":
      return { alsoMakes: "nothing" };
    default:
      return notUnderstood(tool, command);
  }
}
