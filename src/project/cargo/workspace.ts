// The packages that one `cargo` command can name.
import { join, resolve } from "node:path";
import { caching, type Files, isInside } from "../../source/files";
import type { Toml } from "../build-file";
import { foldersUpFrom, isAbsent } from "../folders";
import { expandMembers } from "../glob";
import { isUnknown, type Unknown } from "../unknown";
import { type Manifest, manifestIn } from "./manifest";

export interface Members {
  /** The members, and the packages that they depend on by path. */
  readonly byName: ReadonlyMap<string, Manifest>;
  readonly folders: ReadonlySet<string>;
  /** What any of them depends on, which `-p` can name too. */
  readonly dependencies: ReadonlySet<string>;
  /** Why some member was not read, if one was not. */
  readonly gap: Unknown | undefined;
}

export interface Dependency {
  /** What the code calls it, apart from `-`. */
  readonly key: string;
  readonly package: string;
  readonly folder: string | undefined;
  /** Its version, or its table. That of the workspace, for one that is inherited. */
  readonly value: Toml;
}

const TOO_WIDE: Unknown = {
  reason: "the patterns of its Cargo workspace's `members` are not followed; list the folders, inside the project",
};

/** The folders from here up that hold a `Cargo.toml`, readable or not. */
export function manifestFoldersFrom(folder: string, files: Files): string[] {
  return foldersUpFrom(folder).filter((each) => files.list(each).includes("Cargo.toml"));
}

/** The manifest that lists the workspace of the package in a folder, which may be its own. */
export function workspaceRootOf(packageFolder: string, files: Files): Manifest | Unknown {
  const manifest = manifestIn(packageFolder, files);
  if (isUnknown(manifest)) return manifest;
  const named = manifest.toml.at("package", "workspace").text;
  if (named) return manifestIn(resolve(manifest.folder, named), files);
  for (const folder of manifestFoldersFrom(manifest.folder, files)) {
    const root = manifestIn(folder, files);
    if (isUnknown(root)) return root;
    const workspace = root.toml.at("workspace");
    const isUnder = (key: string) =>
      workspace.at(key).texts.some((path) => isInside(resolve(folder, path), manifest.folder));
    if (workspace.exists && (!isUnder("exclude") || isUnder("members"))) return root;
  }
  return manifest;
}

export function dependencyFrom(key: string, value: Toml, owner: Manifest): Dependency {
  const path = value.at("path").text;
  const folder = path === undefined ? undefined : resolve(owner.folder, path);
  return { key, package: value.at("package").text ?? key, folder, value };
}

/** A package's dependencies, with those that it takes from its workspace filled in. */
export function dependenciesOf(
  manifest: Manifest,
  root: Manifest,
  kinds = ["dependencies", "dev-dependencies", "build-dependencies"],
): Dependency[] {
  return [manifest.toml, ...manifest.toml.at("target").values]
    .flatMap((table) => kinds.flatMap((kind) => table.at(kind).entries))
    .map(([key, value]) =>
      value.at("workspace").value === true
        ? dependencyFrom(key, root.toml.at("workspace", "dependencies", key), root)
        : dependencyFrom(key, value, manifest),
    );
}

/** The folders that a list of the workspace names, and whether those are surely all. */
export function listedFolders({ toml, folder }: Manifest, key: "members" | "default-members", files: Files) {
  const isPattern = (text: string): boolean => /[*?[]/.test(text);
  const toPath = (text: string): string => resolve(folder, text);
  const excluded = new Set(toml.at("workspace", "exclude").texts.map(toPath));
  const isMember = (match: string): boolean =>
    !foldersUpFrom(match, folder).some((each) => excluded.has(each)) && !isAbsent(join(match, "Cargo.toml"), files);
  const { texts } = toml.at("workspace", key);
  const named = texts.filter((text) => !isPattern(text)).map(toPath);
  const { matched, isWhole } = expandMembers(texts.filter(isPattern).map(toPath), folder, files);
  return { folders: [...named, ...matched.filter(isMember)], isWhole };
}

export const membersOf = caching((rootFolder: string, files: Files): Members => {
  const root = manifestIn(rootFolder, files);
  if (isUnknown(root)) return { byName: new Map(), folders: new Set(), dependencies: new Set(), gap: root };
  const byName = new Map<string, Manifest>();
  const dependencies = new Set<string>();
  const members = listedFolders(root, "members", files);
  let gap = members.isWhole ? undefined : TOO_WIDE;
  const listed = new Set([root.folder, ...members.folders]);
  const folders = new Set(listed);
  for (const folder of folders) {
    const manifest = manifestIn(folder, files);
    if (isUnknown(manifest)) {
      // A listed member surely stops Cargo. A path dependency may belong to another workspace.
      if (listed.has(folder) && manifest.lack) gap = manifest;
      gap ??= { reason: manifest.reason };
      continue;
    }
    if (manifest.name && !byName.has(manifest.name)) byName.set(manifest.name, manifest);
    for (const dependency of dependenciesOf(manifest, root)) {
      dependencies.add(dependency.package);
      // A link that leads back up would otherwise give new paths without end.
      if (dependency.folder && byName.get(manifest.name ?? "") === manifest) folders.add(dependency.folder);
    }
  }
  return { byName, folders, dependencies, gap };
});
