import type { Files } from "../../source/files";
import type { CodeStart } from "../code-start";
import type { Product } from "../product";
import { ifKnown } from "../unknown";
import { crateName, type Manifest, manifestIn, type Target } from "./manifest";
import { dependenciesOf, workspaceRootOf } from "./workspace";

/** The code reader knows dora's API by name, and would take its insides for the node's own. */
const DORA_CRATE =
  /^dora-((node|operator)-api.*|core|message|cli|daemon|coordinator|runtime.*|tracing|metrics|download|arrow-convert|ros2-bridge.*)$/;

const libraryOf = (manifest: Manifest): Target | undefined => manifest.targets.find(({ kind }) => kind === "lib");

/** A package's own library, and those that it reaches by path. */
function cratesOf(manifest: Manifest, files: Files): Map<string, string> {
  const own = libraryOf(manifest);
  const crates = new Map(own ? [[own.name, own.root]] : []);
  const packages = [manifest];
  for (const each of packages) {
    const root = ifKnown(workspaceRootOf(each.folder, files)) ?? each;
    for (const { key, package: name, folder } of dependenciesOf(each, root)) {
      const dependency = folder && !DORA_CRATE.test(name) ? ifKnown(manifestIn(folder, files)) : undefined;
      const library = dependency && libraryOf(dependency);
      const crate = key === name ? library?.name : crateName(key);
      if (!library || !crate || crates.has(crate)) continue;
      crates.set(crate, library.root);
      packages.push(dependency);
    }
  }
  return crates;
}

export function startOfTarget(target: Target, manifest: Manifest, files: Files): CodeStart {
  const crates = cratesOf(manifest, files);
  return { language: "rust", files: [target.root], importFolders: [], crates };
}

export function productOf(target: Target, manifest: Manifest): Product {
  return {
    name: target.isShared ? crateName(target.name) : target.name,
    isLibrary: target.isShared,
    tool: "cargo",
    folder: manifest.folder,
    packageName: manifest.name,
    start: (files) => startOfTarget(target, manifest, files),
  };
}

/** Whether dora can run or load what the target becomes. */
export function isRunnable({ kind, isShared }: Target): boolean {
  return kind !== "lib" || isShared;
}

/** Of the packages that can be read. */
export function cargoProductsIn(folders: Iterable<string>, files: Files): Product[] {
  return [...folders]
    .flatMap((folder) => ifKnown(manifestIn(folder, files)) ?? [])
    .flatMap((manifest) => manifest.targets.filter(isRunnable).map((target) => productOf(target, manifest)));
}
