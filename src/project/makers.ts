// Which package makes a program, where no `build` says so.
import { basename, dirname } from "node:path";
import { quoted } from "../findings/wording";
import { groupBy } from "../graph/digraph";
import { caching, type Files, isInside } from "../source/files";
import { cargoProductsIn } from "./cargo/products";
import { manifestFoldersFrom, membersOf, workspaceRootOf } from "./cargo/workspace";
import { CMAKE_FILE } from "./cmake/evaluate";
import { cmakePartIn, cmakeProjectIn } from "./cmake/targets";
import { foldersUpFrom, type Project, perProject } from "./folders";
import { moduleFile } from "./imports/python-modules";
import type { Product } from "./product";
import { PYTHON_PROJECT_FILES } from "./pyproject/layout";
import { type PythonPackage, pythonPackageIn } from "./python/package";
import { foldersWith, searchesAll, TOO_LARGE } from "./search";
import { ifKnown, isUnknown, type Unknown } from "./unknown";

/** The candidates, or why there may be one that was not found. */
export type Makers = readonly Product[] | Unknown;

const CARGO_OUTPUT = /[\\/](debug|release|target[\\/]([^\\/]+[\\/])?[^\\/]+)([\\/]examples)?$/;
const BUILD_FOLDER = /build|^(install|out|bin)$/;

const byName = (products: Iterable<Product>) => groupBy(products, ({ name }) => name);

const pythonPackagesOf = perProject((project): readonly PythonPackage[] => {
  const folders = new Set(PYTHON_PROJECT_FILES.flatMap((name) => foldersWith(name, project)));
  return [...folders].flatMap((folder) => ifKnown(pythonPackageIn(folder, project.files)) ?? []);
});

/** Outer projects come first, and read the folders that they add. `gaps` says why a folder may make more. */
const cmakeIndexOf = perProject((project) => {
  const seen = new Set<string>();
  const products = new Map<string, Product>();
  const gaps = new Map<string, Unknown>();
  for (const folder of foldersWith(CMAKE_FILE, project)) {
    if (seen.has(folder)) continue;
    const read = cmakePartIn(folder, project.files);
    const gap = isUnknown(read) ? read : read.gap;
    if (gap) gaps.set(folder, gap);
    if (isUnknown(read)) continue;
    for (const each of read.folders) seen.add(each);
    for (const product of read.products) products.set(`${product.folder}\0${product.name}`, product);
  }
  return { products: byName(products.values()), gaps };
});

const INDEXES = {
  python: perProject((project) => byName(pythonPackagesOf(project).flatMap(({ commands }) => commands))),
  cargo: perProject((project) => byName(cargoProductsIn(foldersWith("Cargo.toml", project), project.files))),
  cmake: (project: Project) => cmakeIndexOf(project).products,
};

const inWorkspace = caching((folder: string, files: Files) => {
  const root = workspaceRootOf(folder, files);
  if (isUnknown(root)) return { gap: root };
  const members = membersOf(root.folder, files);
  const folders = new Set([folder, ...Array.from(members.byName.values(), (member) => member.folder)]);
  return { products: byName(cargoProductsIn(folders, files)), gap: members.gap };
});

function cargoMakers(path: string, project: Project): Makers {
  const name = basename(path);
  const [nearest] = manifestFoldersFrom(dirname(path), project.files);
  const workspace = nearest ? inWorkspace(nearest, project.files) : undefined;
  const inProject = () => (isInside(project.folder, path) ? INDEXES.cargo(project).get(name) : undefined);
  return workspace?.products?.get(name) ?? inProject() ?? workspace?.gap ?? [];
}

function cmakeMakers(path: string, project: Project): Makers {
  const { folder: top, files } = project;
  const name = basename(path);
  const folders = foldersUpFrom(dirname(path), top);
  const above = folders.filter((folder) => files.list(folder).includes(CMAKE_FILE));
  let gap: Unknown | undefined;
  for (const folder of above) {
    const read = cmakeProjectIn(folder, files);
    const found = isUnknown(read) ? [] : read.products.filter((product) => product.name === name);
    if (found.length > 0) return found;
    gap ??= isUnknown(read) ? read : read.gap;
  }
  if (!isInside(top, path)) return gap ?? [];
  const { products, gaps } = cmakeIndexOf(project);
  const all = products.get(name) ?? [];
  const below = all.filter(({ folder }) => isInside(above[0] ?? top, folder));
  if (all.length > 0) return below.length > 0 ? below : all;
  // A project in `cpp/` may be built into the `build/` beside it.
  const output = folders.findLast((each) => each !== top && BUILD_FOLDER.test(basename(each)));
  const isBeside = (folder: string) => output && isInside(dirname(output), folder) && !isInside(output, folder);
  gap ??= [...gaps].find(([folder]) => isBeside(folder))?.[1];
  return gap ? { reason: `no CMake target called ${quoted(name)} was found, and ${gap.reason}` } : [];
}

/** `path` is absolute, and ends in a product's name. */
export function makersOfFile(path: string, isLibrary: boolean, project: Project): Makers {
  const isCargo = CARGO_OUTPUT.test(dirname(path));
  for (const makers of isCargo ? [cargoMakers, cmakeMakers] : [cmakeMakers]) {
    const found = makers(path, project);
    const fitting = isUnknown(found) ? found : found.filter((product) => product.isLibrary === isLibrary);
    if (isUnknown(fitting) || fitting.length > 0) return fitting;
  }
  return !isInside(project.folder, path) || searchesAll(project) ? [] : TOO_LARGE;
}

export function makersOfCommand(name: string, project: Project): Makers {
  const all = Object.values(INDEXES).flatMap((indexIn) => indexIn(project).get(name) ?? []);
  if (!searchesAll(project)) return TOO_LARGE;
  // A crate that is also a Python package is one package.
  return [...new Map(all.filter(({ isLibrary }) => !isLibrary).map((product) => [product.folder, product])).values()];
}

/** Every program that the project's Python packages, or its Cargo packages, make. */
export function programsMadeBy(tool: "python" | "cargo", project: Project): Product[] {
  return [...INDEXES[tool](project).values()].flat().filter(({ isLibrary }) => !isLibrary);
}

/** The Python packages of the project that hold a module. */
export function packagesWithModule(module: string, project: Project): PythonPackage[] {
  return pythonPackagesOf(project).filter(({ sourceFolders }) =>
    moduleFile(module, sourceFolders, project.files, "__main__"),
  );
}
