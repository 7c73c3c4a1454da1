import { join } from "node:path";
import type { Files } from "../../source/files";
import { foldersUpFrom } from "../folders";

export const PYTHON_PROJECT_FILES = ["pyproject.toml", "setup.cfg", "setup.py"];

export function isPythonProject(folder: string, files: Files): boolean {
  return PYTHON_PROJECT_FILES.some((name) => files.kind(join(folder, name)));
}

/** Where a Python project keeps its packages, unless it says otherwise. */
export function usualSourceFolders(folder: string, files: Files): string[] {
  return [join(folder, "src"), folder, join(folder, "python")].filter((each) => files.kind(each) === "folder");
}

/** The folders from here up that hold a `pyproject.toml`, readable or not. */
export function pyprojectFoldersFrom(folder: string, files: Files, top?: string): string[] {
  return foldersUpFrom(folder, top).filter((each) => files.kind(join(each, "pyproject.toml")));
}

/** Where the environment with this prefix keeps its distributions. */
export function siteFoldersIn(prefix: string, files: Files): string[] {
  const versions = files.list(join(prefix, "lib")).filter((name) => name.startsWith("python"));
  return [...versions.map((version) => join(prefix, "lib", version)), join(prefix, "Lib")]
    .flatMap((library) => [join(library, "site-packages"), join(library, "dist-packages")])
    .filter((site) => files.kind(site) === "folder");
}
