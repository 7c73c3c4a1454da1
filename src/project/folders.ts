// Where a project begins, and what can be said of a path in it.
import { basename, dirname, join, resolve } from "node:path";
import { ifReadable } from "../source/file";
import { caching, type Files, isInside, upwardsFrom } from "../source/files";

/** The files around a graph. Searches stay inside `folder`. */
export interface Project {
  readonly folder: string;
  readonly files: Files;
}

/** A fact about a whole project, `cached` by its folder. */
export function perProject<T>(load: (project: Project) => T): (project: Project) => T {
  const loadIn = caching((folder: string, files: Files) => load({ folder, files }));
  return ({ folder, files }) => loadIn(folder, files);
}

/** No system opens a longer path, and the work on each step of one would be quadratic. */
export const LONGEST_PATH = 4096;

/** `upwardsFrom` for a path that a graph gives, which may have any length. */
export function foldersUpFrom(folder: string, top?: string): string[] {
  return upwardsFrom(folder.length > LONGEST_PATH ? dirname(folder.slice(0, LONGEST_PATH)) : folder, top);
}

/** An installed npm package is no part of the project that holds it. */
export const markedProjectOf = caching((folder: string, files: Files): string | undefined =>
  foldersUpFrom(folder).find(
    (each) =>
      files.kind(join(each, ".git")) ??
      files.kind(join(each, "graphvet.toml")) ??
      basename(dirname(each)) === "node_modules",
  ),
);

export function projectAround(folder: string, cwd: string, files: Files): Project {
  return { folder: markedProjectOf(folder, files) ?? (isInside(cwd, folder) ? cwd : folder), files };
}

/** Whether the disk is hidden outside some root, as it is for the MCP server. */
export function isConfined(folder: string, files: Files): boolean {
  return !files.kind(resolve(folder, "/"));
}

/** Whether a path is surely not there. A broken link is something, and a confined disk cannot see past its root. */
export function isAbsent(path: string, files: Files): boolean {
  if (path.length > LONGEST_PATH) return true;
  if (files.kind(path)) return false;
  for (let missing = path; missing !== dirname(missing); missing = dirname(missing)) {
    const parent = dirname(missing);
    if (files.kind(parent)) return basename(missing) !== ".." && !files.list(parent).includes(basename(missing));
  }
  return false;
}

const submodulesOf = perProject(({ folder, files }): string[] => {
  const lines = ifReadable(files.read(join(folder, ".gitmodules")))?.text.matchAll(/^[ \t]*path[ \t]*=(.*)$/gm) ?? [];
  return Array.from(lines, ([, written = ""]) => resolve(folder, written.trim().replaceAll('"', "")));
});

/** A submodule that is not checked out yet is an empty folder, or none. */
export function isInSubmodule(path: string, project: Project): boolean {
  return submodulesOf(project).some((submodule) => isInside(submodule, resolve(path)));
}
