// The packages that one `cargo` command can name.
import { join, resolve } from "node:path";
import { cached, type Files, isInside } from "../../source/files";
import { foldersUpFrom, isAbsent, markedProjectOf } from "../folders";
import { Globber } from "../glob";
import { isUnknown, type Unknown } from "../unknown";
import { type Dependency, dependencyFrom, type Manifest, manifestIn } from "./manifest";

export interface Members {
  /** The members, and the packages that they depend on by path. */
  readonly byName: ReadonlyMap<string, Manifest>;
  readonly folders: ReadonlySet<string>;
  /** What any of them depends on, which `-p` can name too. */
  readonly dependencies: ReadonlySet<string>;
  /** Why some member was not read, if one was not. */
  readonly gap: Unknown | undefined;
}

interface Listed {
  readonly named: readonly string[];
  readonly matched: readonly string[];
  readonly isWhole: boolean;
}

const TOO_WIDE: Unknown = {
  reason: "the patterns of its Cargo workspace's `members` are not followed; list the folders, inside the project",
};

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

/** The folders that a list of the workspace names. A pattern may also match some that hold no package. */
function listedIn(root: Manifest, key: "members" | "default-members", files: Files): Listed {
  return cached(files, `cargo ${key} of ${root.folder}`, (disk) => {
    const manifest = manifestIn(root.folder, disk);
    const workspace = (isUnknown(manifest) ? root : manifest).toml.at("workspace");
    const excluded = new Set(workspace.at("exclude").texts.map((path) => resolve(root.folder, path)));
    const top = markedProjectOf(root.folder, disk) ?? root.folder;
    const globber = new Globber(top, disk);
    const entries = workspace
      .at(key)
      .texts.map((text) => ({ path: resolve(root.folder, text), isPattern: /[*?[]/.test(text) }));
    const patterns = entries.filter(({ isPattern }) => isPattern).map(({ path }) => path);
    // A class of letters is taken for any letter: one member too many blames nobody.
    const matched = patterns.flatMap((pattern) => globber.expand(pattern.replace(/\[[^[\]]*\]/g, "?")));
    return {
      named: entries.filter(({ isPattern }) => !isPattern).map(({ path }) => path),
      matched: matched.filter((folder) => !foldersUpFrom(folder, root.folder).some((each) => excluded.has(each))),
      isWhole: !globber.gaveUp && patterns.every((pattern) => isInside(top, pattern)),
    };
  });
}

export function listedFolders(root: Manifest, key: "members" | "default-members", files: Files): string[] {
  const { named, matched } = listedIn(root, key, files);
  return [...named, ...matched.filter((folder) => !isAbsent(join(folder, "Cargo.toml"), files))];
}

function readMembers(root: Manifest, files: Files): Members {
  const byName = new Map<string, Manifest>();
  const dependencies = new Set<string>();
  let gap = listedIn(root, "members", files).isWhole ? undefined : TOO_WIDE;
  const listed = new Set([root.folder, ...listedFolders(root, "members", files)]);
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
}

export function membersOf(root: Manifest, files: Files): Members {
  return cached(files, `cargo members ${root.folder}`, (disk) => {
    const manifest = manifestIn(root.folder, disk);
    return readMembers(isUnknown(manifest) ? root : manifest, disk);
  });
}
