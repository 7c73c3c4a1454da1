// The project that uv, Poetry, pixi or PDM works on, and the local packages that it installs.
import { dirname, join, resolve } from "node:path";
import { quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import type { Files } from "../../source/files";
import { readToml, type Toml } from "../build-file";
import { foldersUpFrom, isAbsent, isConfined } from "../folders";
import type { LocalPackage } from "../product";
import { pyprojectFoldersFrom } from "../pyproject/layout";
import { type Pyproject, pyprojectIn } from "../pyproject/manifest";
import { normalizedName } from "../pyproject/name";
import { membersOf, pathsIn, withLocalDependencies, workspaceRootOf } from "../pyproject/workspace";
import { isUnknown, type Lack, type Unknown } from "../unknown";
import { type Launched, launchedIn } from "./command-line";
import type { RunnerCall } from "./runners";

export interface ManagedProject {
  /** Where the tool runs, after `--directory`. */
  readonly cwd: string;
  readonly folder: string;
  /** The chosen packages, then their local dependencies. */
  readonly packages: readonly LocalPackage[];
  /** The packages whose commands uv does not install. */
  readonly unpackaged: ReadonlySet<string>;
  readonly environment?: string | undefined;
  /** pixi's named commands. Each feature and platform may have its own of one name. */
  readonly tasks?: ReadonlyMap<string, readonly [string, Toml][]>;
  /** Why `packages` may be incomplete. */
  readonly gap?: Unknown | undefined;
}

const asPackages = (folders: readonly string[], more?: object): LocalPackage[] =>
  folders.map((folder) => ({ tool: "python", folder, ...more }));

/** `chosen` are the names after `--package`. */
function uvProjectIn(
  project: Pyproject,
  files: Files,
  chosen: readonly string[] | "all" = [],
): ManagedProject | Unknown {
  const root = workspaceRootOf(project, files);
  const { byName, gap } = membersOf(root.folder, files);
  if (gap?.lack) return gap;
  const word = chosen === "all" ? undefined : chosen.find((name) => !byName.has(normalizedName(name)));
  if (word !== undefined) {
    const lack: Lack = { kind: "uv package", word, path: root.folder, known: byName };
    return gap ?? { reason: `its uv workspace has no package ${quoted(word)}; correct the name`, lack };
  }
  const named = chosen === "all" ? [] : chosen.flatMap((name) => byName.get(normalizedName(name)) ?? []);
  // A root that is no package itself stands for all its members.
  const starts = named.length > 0 ? named : chosen === "all" || !project.name ? [...byName.values()] : [project];
  const folders = withLocalDependencies(
    starts.map(({ folder }) => folder),
    files,
  );
  return {
    cwd: project.folder,
    folder: named[0]?.folder ?? project.folder,
    packages: asPackages(folders, { uvLock: join(root.folder, "uv.lock") }),
    // Of several packages, one may depend on another, which uv then builds all the same.
    unpackaged: new Set(starts.length === 1 && !starts.some(({ isPackaged }) => isPackaged) ? folders.slice(0, 1) : []),
    environment: join(root.folder, ".venv"),
    gap,
  };
}

function pixiProjectFrom(
  start: string,
  { environmentName = "default" }: RunnerCall,
  files: Files,
): Omit<ManagedProject, "cwd"> | Unknown {
  for (const folder of foldersUpFrom(start)) {
    const name = ["pixi.toml", "pyproject.toml"].find((each) => files.kind(join(folder, each)));
    const file = name && readToml(join(folder, name), files);
    if (!file) continue;
    if (isUnknown(file)) return file;
    const pixi = name === "pixi.toml" ? file : file.at("tool", "pixi");
    if (!pixi.exists) continue;
    const features = [pixi, ...pixi.at("feature").values];
    const tables = features.flatMap((each) => [each, ...each.at("target").values]);
    const tasks = tables.flatMap((table) => table.at("tasks").entries);
    const folders = tables.flatMap((table) => pathsIn(table.at("pypi-dependencies"), folder));
    return {
      folder,
      packages: asPackages(withLocalDependencies(folders, files)),
      unpackaged: new Set(),
      environment: join(folder, ".pixi", "envs", environmentName),
      tasks: groupBy(tasks, ([task]) => task),
    };
  }
  return { reason: "no `pixi.toml` was found at or above its folder; name one with `--manifest-path`" };
}

export function managedProjectOf(call: RunnerCall, from: string, files: Files): ManagedProject | Unknown {
  const cwd = resolve(from, call.directory ?? ".");
  const named = resolve(cwd, call.project ?? ".");
  const absent = [[call.directory, cwd] as const, [call.project, named] as const].find(
    ([word, path]) => word && isAbsent(path, files),
  );
  if (absent) {
    const [word = "", path] = absent;
    return {
      reason: `its project ${quoted(word)} is not there; correct the path`,
      lack: { kind: "python folder", word, path },
    };
  }
  const start = files.kind(named) === "file" ? dirname(named) : named;
  if (call.tool === "pixi") {
    const project = pixiProjectFrom(start, call, files);
    return isUnknown(project) ? project : { ...project, cwd };
  }
  const [folder] = pyprojectFoldersFrom(start, files);
  if (folder === undefined) {
    const reason = "no `pyproject.toml` was found at or above its folder; name the project with `--project`";
    return isConfined(cwd, files) ? { reason } : { reason, lack: { kind: "python project", word: "", path: start } };
  }
  const pyproject = pyprojectIn(folder, files);
  if (isUnknown(pyproject)) return pyproject;
  if (call.tool !== "uv")
    return { cwd, folder, packages: asPackages(withLocalDependencies([folder], files)), unpackaged: new Set() };
  const project = uvProjectIn(pyproject, files, call.line.has("--all-packages") ? "all" : call.line.all("--package"));
  // With `--active`, uv fills the environment that is active then.
  return isUnknown(project)
    ? project
    : { ...project, cwd, ...(call.line.has("--active") && { environment: undefined }) };
}

/** The packages that an environment in a project's folder may hold. None for a member of a uv workspace, which shares its root's. */
export function packagesInEnvironmentOf(folder: string, files: Files): string[] {
  const project = pyprojectIn(folder, files);
  if (isUnknown(project)) return [folder];
  if (workspaceRootOf(project, files).folder !== folder) return [];
  return withLocalDependencies([...membersOf(project.folder, files).folders], files);
}

/** What `pixi run WORDS` starts, where the first word is a task. */
export function taskOf(
  [name = "", ...rest]: readonly string[],
  { tasks, folder }: ManagedProject,
): (Launched & { cwd: string }) | Unknown | undefined {
  const [[, task] = [], second] = tasks?.get(name) ?? [];
  if (!task) return undefined;
  const command = task.text ?? task.at("cmd").text ?? task.at("cmd").texts.join(" ");
  const isPlain = command && !second && !/[|&;<>$`'"{]/.test(command);
  const launched = isPlain && launchedIn([...command.trim().split(/\s+/), ...rest], false);
  if (launched) return { ...launched, cwd: resolve(folder, task.at("cwd").text ?? ".") };
  return { reason: `the pixi task ${quoted(name)} is not one plain command; name the script itself after \`run\`` };
}
