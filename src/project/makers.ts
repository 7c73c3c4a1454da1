// Which package makes a program, where no `build` says so.
import { basename, dirname } from "node:path";
import { groupBy } from "../graph/digraph";
import { cached, type Files, isInside } from "../source/files";
import { manifestIn } from "./cargo/manifest";
import { cargoProductsIn } from "./cargo/products";
import { manifestFoldersFrom, memberInFolderNamed, membersOf, workspaceRootOf } from "./cargo/workspace";
import { CMAKE_FILE, cmakeProductsIn } from "./cmake/targets";
import { foldersUpFrom, type Project } from "./folders";
import type { Product } from "./product";
import { pythonPackageIn } from "./python/package";
import { foldersWith, searchesAll } from "./search";
import { isUnknown, type Unknown } from "./unknown";

type ByName = ReadonlyMap<string, readonly Product[]>;
/** The candidates, or why there may be one that was not found. */
export type Makers = readonly Product[] | Unknown;

const TOO_LARGE: Unknown = { reason: "the project has too many files to search" };

function pythonProductsIn(folder: string, files: Files): readonly Product[] | Unknown {
  const found = pythonPackageIn(folder, files);
  return isUnknown(found) ? found : found.commands;
}

const TOOLS = {
  python: { marks: ["pyproject.toml", "setup.cfg", "setup.py"], productsIn: pythonProductsIn },
  cargo: { marks: ["Cargo.toml"], productsIn: cargoProductsIn },
  cmake: { marks: [CMAKE_FILE], productsIn: cmakeProductsIn },
};

function byName(lists: readonly Makers[]): ByName {
  return groupBy(
    lists.flatMap((list) => (isUnknown(list) ? [] : list)),
    (product) => product.name,
  );
}

function inProject(tool: keyof typeof TOOLS, name: string, { folder, files }: Project): readonly Product[] {
  const { marks, productsIn } = TOOLS[tool];
  const all = cached(files, `${tool} products ${folder}`, (disk) => {
    const folders = new Set(marks.flatMap((mark) => foldersWith(mark, { folder, files: disk })));
    return byName([...folders].map((each) => productsIn(each, disk)));
  });
  return all.get(name) ?? [];
}

function inWorkspace(folder: string, files: Files): { products: ByName; gap: Unknown | undefined } {
  return cached(files, `cargo workspace products ${folder}`, (disk) => {
    const manifest = manifestIn(folder, disk);
    const root = isUnknown(manifest) ? manifest : workspaceRootOf(manifest, disk);
    if (isUnknown(root)) return { products: new Map(), gap: root };
    const members = membersOf(root, disk);
    const folders = new Set([folder, ...Array.from(members.byName.values(), (member) => member.folder)]);
    return { products: byName([...folders].map((each) => cargoProductsIn(each, disk))), gap: members.gap };
  });
}

function inFolderNamed(name: string, folder: string, files: Files): Product[] {
  const root = manifestIn(folder, files);
  const member = isUnknown(root) ? undefined : memberInFolderNamed(name, root, files);
  const products = member ? cargoProductsIn(member.folder, files) : [];
  return isUnknown(products) ? [] : products.filter((product) => product.name === name);
}

function cargoMakers(path: string, project: Project): Makers {
  const name = basename(path);
  const [nearest] = manifestFoldersFrom(dirname(path), project.files);
  const usual = nearest ? inFolderNamed(name, nearest, project.files) : [];
  if (usual.length > 0) return usual;
  const workspace = nearest ? inWorkspace(nearest, project.files) : undefined;
  const found = workspace?.products.get(name);
  if (found || !isInside(project.folder, path)) return found ?? workspace?.gap ?? [];
  const others = inProject("cargo", name, project);
  return others.length > 0 ? others : (workspace?.gap ?? others);
}

function cmakeMakers(path: string, project: Project): Makers {
  const { folder: top, files } = project;
  const name = basename(path);
  const above = foldersUpFrom(dirname(path), top).filter((folder) => files.list(folder).includes(CMAKE_FILE));
  for (const folder of above) {
    const products = cmakeProductsIn(folder, files);
    const found = isUnknown(products) ? products : products.filter((product) => product.name === name);
    if (isUnknown(found) || found.length > 0) return found;
  }
  if (!isInside(top, path)) return [];
  const all = inProject("cmake", name, project);
  const below = all.filter(({ folder }) => isInside(above[0] ?? top, folder));
  return below.length > 0 ? below : all;
}

/** `path` is absolute, and ends in a product's name. */
export function makersOfFile(path: string, isLibrary: boolean, project: Project): Makers {
  const isCargo = /[\\/](debug|release|target[\\/]([^\\/]+[\\/])?[^\\/]+)([\\/]examples)?$/.test(dirname(path));
  for (const makers of isCargo ? [cargoMakers, cmakeMakers] : [cmakeMakers]) {
    const found = makers(path, project);
    const fitting = isUnknown(found) ? found : found.filter((product) => product.isLibrary === isLibrary);
    if (isUnknown(fitting) || fitting.length > 0) return fitting;
  }
  return !isInside(project.folder, path) || searchesAll(project) ? [] : TOO_LARGE;
}

export function makersOfCommand(name: string, project: Project): Makers {
  const all = (["python", "cargo", "cmake"] as const).flatMap((tool) => inProject(tool, name, project));
  if (!searchesAll(project)) return TOO_LARGE;
  // A crate that is also a Python package is one package.
  return [...new Map(all.filter(({ isLibrary }) => !isLibrary).map((product) => [product.folder, product])).values()];
}
