// What a `Cargo.toml` asks for.
import { join } from "node:path";
import type { Files } from "../../source/files";
import { readBuildFile, type Toml } from "../build-file";
import { type Manifest, manifestIn } from "../cargo/manifest";
import { dependenciesOf, workspaceRootOf } from "../cargo/workspace";
import { isUnknown } from "../unknown";
import { type Requirement, tagIn } from "./dependency";

const MOST_CRATES = 64;

export interface CrateRequirements {
  /** The package, and those that it depends on by path. None for a manifest that only lists a workspace. */
  readonly crates: readonly string[];
  readonly requirements: readonly Requirement[];
  /** It may not exist. */
  readonly lockPath: string;
}

function requirementFrom(name: string, value: Toml, owner: Manifest, files: Files): Requirement[] {
  const file = readBuildFile(join(owner.folder, "Cargo.toml"), files);
  if (isUnknown(file)) return [];
  const source = (["git", "path"] as const).find((key) => value.at(key).exists) ?? "index";
  const tag = value.at("tag").text ?? tagIn(`@${value.at("rev").text}`);
  return [{ name, specifier: value.text ?? value.at("version").text ?? "", source, tag, file }];
}

function requirementsIn(manifest: Manifest, root: Manifest, wanted: readonly string[], files: Files): Requirement[] {
  const { toml } = manifest;
  const owners = [toml, ...toml.at("target").entries.map(([, table]) => table)];
  const tables = manifest.name
    ? owners.flatMap((owner) => [owner.at("dependencies"), owner.at("dev-dependencies")])
    : [toml.at("workspace", "dependencies")];
  return tables
    .flatMap((table) => table.entries)
    .flatMap(([key, own]) => {
      const isInherited = own.at("workspace").value === true;
      const value = isInherited ? root.toml.at("workspace", "dependencies", key) : own;
      const name = value.at("package").text ?? key;
      if (!wanted.includes(name)) return [];
      const patch = root.toml.at("patch").entries.find(([, table]) => table.at(name).exists)?.[1];
      if (patch) return requirementFrom(name, patch.at(name), root, files);
      return requirementFrom(name, value, isInherited ? root : manifest, files);
    });
}

/** What the crate in a folder asks for of the `wanted` crates: itself, or else through its path dependencies. */
export function crateRequirementsIn(
  folder: string,
  wanted: readonly string[],
  files: Files,
): CrateRequirements | undefined {
  const own = manifestIn(folder, files);
  const root = isUnknown(own) ? own : workspaceRootOf(own, files);
  if (isUnknown(root)) return undefined;
  const lockPath = join(root.folder, "Cargo.lock");
  const crates: string[] = [];
  const folders = new Set([folder]);
  for (const each of folders) {
    const manifest = manifestIn(each, files);
    if (isUnknown(manifest)) continue;
    if (manifest.name) crates.push(manifest.name);
    const requirements = requirementsIn(manifest, root, wanted, files);
    if (requirements.length > 0) return { crates, requirements, lockPath };
    for (const dependency of dependenciesOf(manifest, root))
      if (dependency.folder && folders.size < MOST_CRATES) folders.add(dependency.folder);
  }
  return { crates, requirements: [], lockPath };
}
