// The project that uv, Poetry, pixi or PDM works on, and the local packages that it installs.
import { dirname, join, resolve } from "node:path";
import { quoted } from "../../findings/wording";
import type { Files } from "../../source/files";
import { readToml, type Toml } from "../build-file";
import { foldersUpFrom, isAbsent, isConfined } from "../folders";
import type { LocalPackage } from "../product";
import { pyprojectFoldersFrom } from "../pyproject/layout";
import { type Pyproject, pyprojectIn } from "../pyproject/manifest";
import { normalizedName } from "../pyproject/name";
import { membersOf, pathsIn, withLocalDependencies, workspaceRootOf } from "../pyproject/workspace";
import { isUnknown, type Lack, type Unknown } from "../unknown";
import { type Launch, launchedIn } from "./command-line";
import type { RunnerCall } from "./runners";

export interface ManagedProject {
  readonly folder: string;
  /** The chosen packages, then their local dependencies. */
  readonly packages: readonly LocalPackage[];
  /** The folder of a package whose commands uv does not install. */
  readonly unpackaged?: string;
  readonly environment?: string;
  /** What `pixi run` starts, where its first word names a task. */
  readonly task?: Launch | Unknown;
  /** Why `packages` may be incomplete. */
  readonly gap?: Unknown | undefined;
}

/** These packages, then their local dependencies. */
const installedWith = (folders: readonly string[], files: Files, uvLock?: string): LocalPackage[] =>
  withLocalDependencies(folders, files).map((folder) => ({ tool: "python", folder, uvLock }));

function uvProjectIn(project: Pyproject, { line }: RunnerCall, files: Files): ManagedProject | Unknown {
  const root = workspaceRootOf(project, files);
  const { byName, gap } = membersOf(root.folder, files);
  if (gap?.lack) return gap;
  const takesAll = line.has("--all-packages");
  const chosen = takesAll ? [] : line.all("--package");
  const word = chosen.find((name) => !byName.has(normalizedName(name)));
  if (word !== undefined) {
    const lack: Lack = { kind: "uv package", word, path: root.folder, known: byName };
    return gap ?? { reason: `its uv workspace has no package ${quoted(word)}; correct the name`, lack };
  }
  const named = chosen.flatMap((name) => byName.get(normalizedName(name)) ?? []);
  // A root that is no package itself stands for all its members.
  const starts = named.length > 0 ? named : takesAll || !project.name ? [...byName.values()] : [project];
  const folders = starts.map(({ folder }) => folder);
  return {
    folder: named[0]?.folder ?? project.folder,
    packages: installedWith(folders, files, join(root.folder, "uv.lock")),
    // Of several packages, one may depend on another, which uv then builds all the same.
    unpackaged: starts.length === 1 && !starts[0]?.isPackaged ? folders[0] : undefined,
    // With `--active`, uv fills the environment that is active then.
    environment: line.has("--active") ? undefined : join(root.folder, ".venv"),
    gap,
  };
}

/** Each of the `tables`, for a feature or a platform, may have its own task of one name. */
function taskOf([name = "", ...rest]: readonly string[], tables: Toml[], folder: string): ManagedProject["task"] {
  const [task, second] = tables.map((table) => table.at("tasks", name)).filter(({ exists }) => exists);
  if (!task) return undefined;
  const command = task.text ?? task.at("cmd").text ?? task.at("cmd").texts.join(" ");
  const isPlain = command && !second && !/[|&;<>$`'"{]/.test(command);
  const launched = isPlain && launchedIn([...command.trim().split(/\s+/), ...rest], false);
  if (launched) return { ...launched, cwd: resolve(folder, task.at("cwd").text ?? ".") };
  return { reason: `the pixi task ${quoted(name)} is not one plain command; name the script itself after \`run\`` };
}

function pixiProjectFrom(start: string, call: RunnerCall, files: Files): ManagedProject | Unknown {
  for (const folder of foldersUpFrom(start)) {
    const name = ["pixi.toml", "pyproject.toml"].find((each) => files.kind(join(folder, each)));
    const file = name && readToml(join(folder, name), files);
    if (!file) continue;
    if (isUnknown(file)) return file;
    const pixi = name === "pixi.toml" ? file : file.at("tool", "pixi");
    if (!pixi.exists) continue;
    const features = [pixi, ...pixi.at("feature").values];
    const tables = features.flatMap((each) => [each, ...each.at("target").values]);
    const folders = tables.flatMap((table) => pathsIn(table.at("pypi-dependencies"), folder));
    return {
      folder,
      packages: installedWith(folders, files),
      environment: join(folder, ".pixi", "envs", call.environmentName ?? "default"),
      task: taskOf(call.line.operands, tables, folder),
    };
  }
  return { reason: "no `pixi.toml` was found at or above its folder; name one with `--manifest-path`" };
}

export function managedProjectOf(call: RunnerCall, from: string, files: Files): ManagedProject | Unknown {
  const cwd = resolve(from, call.directory ?? ".");
  const named = resolve(cwd, call.project ?? ".");
  for (const [word, path] of [[call.directory, cwd] as const, [call.project, named] as const]) {
    if (!word || !isAbsent(path, files)) continue;
    const lack: Lack = { kind: "python folder", word, path };
    return { reason: `its project ${quoted(word)} is not there; correct the path`, lack };
  }
  const start = files.kind(named) === "file" ? dirname(named) : named;
  if (call.tool === "pixi") return pixiProjectFrom(start, call, files);
  const [folder] = pyprojectFoldersFrom(start, files);
  if (folder === undefined) {
    const reason = "no `pyproject.toml` was found at or above its folder; name the project with `--project`";
    return isConfined(cwd, files) ? { reason } : { reason, lack: { kind: "python project", word: "", path: start } };
  }
  const pyproject = pyprojectIn(folder, files);
  if (isUnknown(pyproject)) return pyproject;
  return call.tool === "uv"
    ? uvProjectIn(pyproject, call, files)
    : { folder, packages: installedWith([folder], files) };
}

/** The packages that an environment in a project's folder may hold. None for a member of a uv workspace, which shares its root's. */
export function packagesInEnvironmentOf(folder: string, files: Files): string[] {
  const project = pyprojectIn(folder, files);
  if (isUnknown(project)) return [folder];
  if (workspaceRootOf(project, files).folder !== folder) return [];
  return withLocalDependencies([...membersOf(project.folder, files).folders], files);
}
