// The packages that one `cargo` command can name.
import { join, resolve } from "node:path";
import { cached, type Files, isInside } from "../../source/files";
import { foldersUpFrom, isAbsent } from "../folders";
import { expandGlob } from "../glob";
import { isUnknown, type Unknown } from "../unknown";
import { type Dependency, dependencyFrom, type Manifest, manifestIn } from "./manifest";

export interface Members {
  /** The members, and the packages that they depend on by path. */
  readonly byName: ReadonlyMap<string, Manifest>;
  /** What any of them depends on, which `-p` can name too. */
  readonly dependencies: ReadonlySet<string>;
  /** Why some member was not read, if one was not. */
  readonly gap: Unknown | undefined;
}

/** The folders from here up that hold a `Cargo.toml`, readable or not. */
export function manifestFoldersFrom(folder: string, files: Files): string[] {
  return foldersUpFrom(folder).filter((each) => files.list(each).includes("Cargo.toml"));
}

/** The manifest that lists a package's workspace, which may be its own. */
export function workspaceRootOf(manifest: Manifest, files: Files): Manifest | Unknown {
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

/** A package's dependencies, with those that it takes from its workspace filled in. */
export function dependenciesOf(manifest: Manifest, root: Manifest): Dependency[] {
  const shared = root.toml.at("workspace", "dependencies");
  return manifest.dependencies.map((own) =>
    own.isInherited ? dependencyFrom(own.key, shared.at(own.key), root.folder) : own,
  );
}

export function listedFolders(root: Manifest, key: "members" | "default-members", files: Files): string[] {
  const workspace = root.toml.at("workspace");
  const excluded = new Set(workspace.at("exclude").texts.map((path) => resolve(root.folder, path)));
  return workspace.at(key).texts.flatMap((pattern) => {
    if (!/[*?[]/.test(pattern)) return [resolve(root.folder, pattern)];
    // A class of letters is taken for any letter: one member too many blames nobody.
    const folders = expandGlob(root.folder, pattern.replace(/\[[^[\]]*\]/g, "?"), files);
    return folders.filter((folder) => !excluded.has(folder) && !isAbsent(join(folder, "Cargo.toml"), files));
  });
}

function readMembers(root: Manifest, files: Files): Members {
  const byName = new Map<string, Manifest>();
  const dependencies = new Set<string>();
  let gap: Unknown | undefined;
  const folders = new Set([root.folder, ...listedFolders(root, "members", files)]);
  for (const folder of folders) {
    const manifest = manifestIn(folder, files);
    if (isUnknown(manifest)) {
      gap ??= manifest;
      continue;
    }
    if (manifest.name && !byName.has(manifest.name)) byName.set(manifest.name, manifest);
    for (const dependency of dependenciesOf(manifest, root)) {
      dependencies.add(dependency.package);
      // A link that leads back up would otherwise give new paths without end.
      if (dependency.folder && byName.get(manifest.name ?? "") === manifest) folders.add(dependency.folder);
    }
  }
  return { byName, dependencies, gap };
}

export function membersOf(root: Manifest, files: Files): Members {
  return cached(files, `cargo members ${root.folder}`, (disk) => {
    const manifest = manifestIn(root.folder, disk);
    return readMembers(isUnknown(manifest) ? root : manifest, disk);
  });
}
