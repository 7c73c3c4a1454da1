// The other packages of the project that a Python package is installed with: uv's workspaces, and path dependencies.
import { dirname, join, relative, resolve } from "node:path";
import { caching, type Files } from "../../source/files";
import type { Toml } from "../build-file";
import { expandMembers, fitsPattern } from "../glob";
import { ifKnown, isUnknown, type Unknown } from "../unknown";
import { pyprojectFoldersFrom, usualSourceFolders } from "./layout";
import { type Pyproject, pyprojectIn } from "./manifest";
import { normalizedName } from "./name";

const MOST_PACKAGES = 1000;
const TOO_WIDE: Unknown = {
  reason: "the patterns of its uv workspace's `members` are not followed; list the folders, inside the project",
};

export interface Members {
  /** With the root's own package, if it has one. */
  readonly byName: ReadonlyMap<string, Pyproject>;
  readonly folders: ReadonlySet<string>;
  /** Why some member was not read, if one was not. */
  readonly gap: Unknown | undefined;
}

export const membersOf = caching((rootFolder: string, files: Files): Members => {
  const root = pyprojectIn(rootFolder, files);
  if (isUnknown(root)) return { byName: new Map(), folders: new Set(), gap: root };
  const patternsOf = (key: string) =>
    root.toml.at("tool", "uv", "workspace", key).texts.map((text) => resolve(root.folder, text));
  const [patterns, excluded] = [patternsOf("members"), patternsOf("exclude")];
  const { matched, isWhole } = expandMembers(patterns, root.folder, files);
  // In `exclude`, a `*` also stands for a slash.
  const isMember = (folder: string) =>
    files.kind(join(folder, "pyproject.toml")) && !excluded.some((pattern) => fitsPattern(folder, pattern));
  const folders = new Set([root.folder, ...matched.filter(isMember)]);
  const members = [...folders].map((folder) => pyprojectIn(folder, files));
  const hasLetterClass = [...patterns, ...excluded].some((pattern) => relative(root.folder, pattern).includes("["));
  return {
    byName: new Map(members.flatMap((member) => (!isUnknown(member) && member.name ? [[member.name, member]] : []))),
    folders,
    gap: members.find(isUnknown) ?? (isWhole && !hasLetterClass ? undefined : TOO_WIDE),
  };
});

/** The project that lists this one as a member; else this one. uv looks only at the next `pyproject.toml` above. */
export function workspaceRootOf(project: Pyproject, files: Files): Pyproject {
  if (project.toml.at("tool", "uv", "workspace").exists) return project;
  const [above] = pyprojectFoldersFrom(dirname(project.folder), files);
  const root = above === undefined ? undefined : ifKnown(pyprojectIn(above, files));
  return root && membersOf(root.folder, files).folders.has(project.folder) ? root : project;
}

function requiredNames({ toml }: Pyproject): Set<string> {
  const groups = [...toml.at("project", "optional-dependencies").values, ...toml.at("dependency-groups").values];
  const lists = [toml.at("project", "dependencies"), toml.at("tool", "uv", "dev-dependencies"), ...groups];
  return new Set(
    lists.flatMap((list) => list.texts).map((text) => normalizedName(/^\s*([\w.-]*)/.exec(text)?.[1] ?? "")),
  );
}

/** The folders that a table of dependencies names, as Poetry and pixi write them. */
export function pathsIn(dependencies: Toml, folder: string): string[] {
  return dependencies.values.flatMap((source) => source.at("path").text ?? []).map((path) => resolve(folder, path));
}

function directDependenciesOf(project: Pyproject, files: Files): string[] {
  const root = workspaceRootOf(project, files);
  const required = requiredNames(project);
  // A member inherits the sources of its root.
  const ofUv = [...new Set([project, root])].flatMap(({ toml, folder }) =>
    toml.at("tool", "uv", "sources").entries.flatMap(([key, value]) => {
      const name = normalizedName(key);
      return (required.has(name) ? [value, ...value.items] : []).flatMap((source) => {
        if (source.at("workspace").value === true) return membersOf(root.folder, files).byName.get(name)?.folder ?? [];
        const path = source.at("path").text;
        return path === undefined ? [] : resolve(folder, path);
      });
    }),
  );
  return [...ofUv, ...pathsIn(project.toml.at("tool", "poetry", "dependencies"), project.folder)];
}

/** These packages, then those of the project that they depend on, nearest first. */
export function withLocalDependencies(starts: readonly string[], files: Files): string[] {
  const folders = new Set(starts);
  for (const folder of folders) {
    const project = folders.size < MOST_PACKAGES && pyprojectIn(folder, files);
    if (!project || isUnknown(project)) continue;
    for (const each of directDependenciesOf(project, files)) if (files.kind(each) === "folder") folders.add(each);
  }
  return [...folders];
}

/** Where the modules lie that the project in `folder` can import: its own, its dependencies', its workspace's. */
export const workspaceSourceFolders = caching((folder: string, files: Files): readonly string[] => {
  const project = pyprojectIn(folder, files);
  if (isUnknown(project)) return [];
  const { folders } = membersOf(workspaceRootOf(project, files).folder, files);
  return [...new Set([...withLocalDependencies([folder], files), ...folders])].flatMap((each) => [
    ...(ifKnown(pyprojectIn(each, files))?.sourceFolders ?? []),
    ...usualSourceFolders(each, files),
  ]);
});
