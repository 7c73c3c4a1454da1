import { dirname, join } from "node:path";
import { ifReadable } from "../source/file";
import { caching, type Files } from "../source/files";
import { foldersUpFrom, isAbsent, markedProjectOf } from "./folders";
import { isPythonProject, pyprojectFoldersFrom, usualSourceFolders } from "./pyproject/layout";
import { workspaceSourceFolders } from "./pyproject/workspace";
import type { Unknown } from "./unknown";

/** Where the reading of a node's code begins. Every path is absolute. */
export interface CodeStart {
  language: "python" | "rust" | "c";
  /** The script or entry module; the root file of a Rust target; each C or C++ source. */
  files: readonly string[];
  /** The function that a Python entry point calls. */
  entry?: string;
  /** Python runs it with `-m`. */
  isModule?: boolean;
  /** Where Python imports or C includes are looked up, in order. */
  importFolders: readonly string[];
  /** Root files by crate name: the package's library and its path dependencies, less dora's own. */
  crates?: ReadonlyMap<string, string>;
  isOperator?: boolean;
  /** The top-level modules of the project that Python takes from an installed copy, each with that copy's folder. */
  copies?: readonly (readonly [module: string, folder: string])[];
  /** For an installed copy: its dotted name, and the top-level modules of its distribution. */
  installed?: { readonly module: string; readonly ownModules: readonly string[] };
}

export const isInSitePackages = (path: string): boolean => /[\\/](site|dist)-packages([\\/]|$)/.test(path);

/** An installed copy lies among other distributions, which are no part of the node's code. */
export function isOwnModule(name: string, folder: string, start: CodeStart | undefined): boolean {
  return !start?.installed || !isInSitePackages(folder) || start.installed.ownModules.includes(name);
}

export const folderOfCopy = (name: string, start: CodeStart | undefined): string | undefined =>
  start?.copies?.find(([module]) => module === name)?.[1];

/** Only a project with a workspace or a path dependency is installed with others. */
function relatedSourceFolders(folder: string, top: string | undefined, files: Files): readonly string[] {
  const [own, above] = pyprojectFoldersFrom(folder, files, top);
  const mayHaveRelatives = (each: string | undefined): boolean =>
    !!each && /\bworkspace\b|\bpath\s*=/.test(ifReadable(files.read(join(each, "pyproject.toml")))?.text ?? "");
  return own && [own, above].some(mayHaveRelatives) ? workspaceSourceFolders(own, files) : [];
}

/** The source folders of each Python project that a folder lies in, nearest first, and of those installed with it. */
export function enclosingSourceFolders(folder: string, files: Files): string[] {
  const top = markedProjectOf(folder, files);
  const projects = foldersUpFrom(folder, top).filter((each) => isPythonProject(each, files));
  return [...projects.flatMap((each) => usualSourceFolders(each, files)), ...relatedSourceFolders(folder, top, files)];
}

/** The folder above a script's package, and the source folders of the projects around it. */
const importFoldersAround = caching((folder: string, files: Files) => [
  foldersUpFrom(folder).find((each) => !files.kind(join(each, "__init__.py"))) ?? folder,
  ...enclosingSourceFolders(folder, files),
]);

/** `searchPath` is what the node's PYTHONPATH and its build add. */
export function startOfScript(path: string, files: Files, searchPath: readonly string[] = []): CodeStart {
  const own = dirname(path);
  const importFolders = [...new Set([own, ...searchPath, ...importFoldersAround(own, files)])];
  return { language: "python", files: [path], importFolders };
}

export function isCSource(path: string): boolean {
  return /\.(c|cc|cpp|cxx|c\+\+|cu)$/i.test(path);
}

/** A source that is not there is one that the build generates, such as dora's bridge to C++. */
export function startOfSources(
  named: readonly string[],
  importFolders: readonly string[],
  files: Files,
): CodeStart | Unknown {
  const sources = [...new Set(named)].filter((path) => isCSource(path) && !isAbsent(path, files));
  if (sources.length === 0)
    return {
      reason: "none of its C or C++ sources was found; generate them before the check, or name them without a variable",
    };
  return { language: "c", files: sources, importFolders: [...new Set(importFolders)] };
}
