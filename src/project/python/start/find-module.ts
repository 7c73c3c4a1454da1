// Finds a module as Python would. `imports/python.ts` may take a file too many, but a rule that reports an import
// must know which file Python takes.
import { basename, dirname, join } from "node:path";
import type { Files } from "../../../source/files";
import { type CodeStart, folderOfCopy, isOwnModule } from "../../code-start";
import { isListed, moduleFormIn } from "../../imports/python-modules";
import { isStandardModule } from "../standard-library";

/** How Python is told to run a program. Every folder is absolute. */
export interface PythonLaunch {
  readonly how: "script" | "module" | "entry point" | "operator";
  /** None where the module to run was not found. */
  readonly start: CodeStart | undefined;
  /** The dotted name that `-m` or the entry point gives. */
  readonly module?: string | undefined;
  /** The function that the entry point calls. */
  readonly function?: string | undefined;
  /** The import roots ahead of the standard library: the script's folder or the working folder, and PYTHONPATH. */
  readonly searchPath: readonly string[];
  /** The import roots after it: the source folders that the build installs, and an operator's own folder. */
  readonly installed: readonly string[];
}

export interface Module {
  /** The parts of its dotted name. */
  readonly path: readonly string[];
  /** None for a compiled module, and for a folder with no `__init__.py`. */
  readonly file: string | undefined;
  /** Where its submodules are. None unless it is a package. */
  readonly folders: readonly string[];
  /** Compiled, or made from a template: its names cannot be read. */
  readonly isOpaque: boolean;
}

/** What follows the name of a compiled module, or of the source from which a build makes it. */
const OPAQUE_ENDING = /^(\.[\w-]+)*\.(so|pyd|pyc|pyi|pyx|pyw|c|cc|cpp|cu|i|rs|f90|ui|qrc|in|j2)$/;

function hasOpaque(name: string, listing: readonly string[]): boolean {
  return listing.some((entry) => entry.startsWith(name) && OPAQUE_ENDING.test(entry.slice(name.length)));
}

/** Adds compiled modules to `moduleFormIn`. */
function moduleInFolder(path: readonly string[], folder: string, files: Files): Module | undefined {
  const name = path.at(-1) ?? "";
  const [stem, form] = [join(folder, name), moduleFormIn(folder, name, files)];
  if (form === "package") return { path, file: join(stem, "__init__.py"), folders: [stem], isOpaque: false };
  const opaque: Module = { path, file: undefined, folders: [], isOpaque: true };
  const hasEntry = isListed(folder, name, files);
  if (hasEntry && hasOpaque("__init__", files.list(stem))) return opaque;
  if (form === "file") return { path, file: `${stem}.py`, folders: [], isOpaque: false };
  const isBrokenLink = hasEntry && !files.kind(stem);
  if (isBrokenLink || hasOpaque(name, files.list(folder))) return opaque;
  return form && { path, file: undefined, folders: [stem], isOpaque: false };
}

export const isBareFolder = ({ file, isOpaque }: Module): boolean => !file && !isOpaque;

/** The first real module wins. Without one, the bare folders of that name are one package. */
function firstOf(found: readonly (Module | undefined)[]): Module | undefined {
  const modules = found.filter((module) => module !== undefined);
  const real = modules.find((module) => !isBareFolder(module));
  return real ?? (modules[0] && { ...modules[0], folders: modules.flatMap(({ folders }) => folders) });
}

export function submoduleOf(parent: Module, name: string, files: Files): Module | undefined {
  return firstOf(parent.folders.map((folder) => moduleInFolder([...parent.path, name], folder, files)));
}

/** None for a name that is left to the environment. */
export function topLevelModule(name: string, launch: PythonLaunch, files: Files): Module | undefined {
  // Whether a file hides one of these depends on how the interpreter was built.
  if (isStandardModule(name)) return undefined;
  const copy = folderOfCopy(name, launch.start);
  if (copy) return moduleInFolder([name], copy, files);
  const inFolder = (folder: string) =>
    isOwnModule(name, folder, launch.start) ? moduleInFolder([name], folder, files) : undefined;
  // A package around a script is usually installed. A single file beside that package usually is not.
  const nearby = (launch.start?.importFolders ?? []).map(inFolder).filter((module) => module?.folders.length);
  return firstOf([...launch.searchPath.map(inFolder), ...launch.installed.map(inFolder), ...nearby]);
}

/** The names that could be imported from these folders. */
export function moduleNamesIn(folders: readonly string[], files: Files): string[] {
  const entries = folders.flatMap((folder) => files.entries(folder) ?? []);
  return entries
    .filter(({ name, kind }) => (kind === "folder" ? !name.includes(".") : name.endsWith(".py")))
    .map(({ name }) => basename(name, ".py"))
    .filter((name) => !/^(__init__|__pycache__)$/.test(name));
}

/** The module of this name beside a file. */
export function siblingOf(file: string, name: string, files: Files): Module | undefined {
  const sibling = moduleInFolder([name], dirname(file), files);
  return sibling?.file && sibling.file !== file ? sibling : undefined;
}
