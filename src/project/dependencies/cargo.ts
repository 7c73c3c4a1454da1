// What a `Cargo.toml` asks for.
import { join } from "node:path";
import type { Files } from "../../source/files";
import { type Manifest, manifestIn } from "../cargo/manifest";
import { type Dependency, dependenciesOf, dependencyFrom, workspaceRootOf } from "../cargo/workspace";
import { isUnknown } from "../unknown";
import { type Requirement, rangeIn, tagOfTable } from "./dependency";

const MOST_CRATES = 64;

export interface CrateRequirements {
  /** The package, and those that it depends on by path. None for a manifest that only lists a workspace. */
  readonly crates: readonly string[];
  readonly requirements: readonly Requirement[];
  /** It may not exist. */
  readonly lockPath: string;
}

/** An entry in the workspace's `[patch]` takes the place of the dependency. */
function requirementFrom({ package: name, value: own }: Dependency, root: Manifest): Requirement {
  const patches = root.toml.at("patch").values.map((registry) => registry.at(name));
  const value = patches.find(({ exists }) => exists) ?? own;
  const source = (["git", "path"] as const).find((key) => value.at(key).exists) ?? "index";
  return { name, specifier: rangeIn(value), source, tag: tagOfTable(value), file: value.file };
}

function requirementsIn(manifest: Manifest, root: Manifest, wanted: readonly string[]): Requirement[] {
  const dependencies = manifest.name
    ? dependenciesOf(manifest, root, ["dependencies", "dev-dependencies"])
    : manifest.toml.at("workspace", "dependencies").entries.map(([key, value]) => dependencyFrom(key, value, manifest));
  return dependencies.filter((each) => wanted.includes(each.package)).map((each) => requirementFrom(each, root));
}

/** What the crate in a folder asks for of the `wanted` crates: itself, or else through its path dependencies. */
export function crateRequirementsIn(
  folder: string,
  wanted: readonly string[],
  files: Files,
): CrateRequirements | undefined {
  const root = workspaceRootOf(folder, files);
  if (isUnknown(root)) return undefined;
  const lockPath = join(root.folder, "Cargo.lock");
  const crates: string[] = [];
  const folders = new Set([folder]);
  for (const each of folders) {
    const manifest = manifestIn(each, files);
    if (isUnknown(manifest)) continue;
    if (manifest.name) crates.push(manifest.name);
    const requirements = requirementsIn(manifest, root, wanted);
    if (requirements.length > 0) return { crates, requirements, lockPath };
    for (const dependency of dependenciesOf(manifest, root))
      if (dependency.folder && folders.size < MOST_CRATES) folders.add(dependency.folder);
  }
  return { crates, requirements: [], lockPath };
}
