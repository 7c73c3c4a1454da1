// How the lock and `describe` name the files of a project.
import { join } from "node:path";
import { SourceFile, type Span } from "../../source/file";
import { type Files, isInside, relativePath } from "../../source/files";

/** What decides the verdict of every graph, by its path from the root. Not each of these need exist. */
export const SHARED_FILES = ["graphvet.toml", "registry/schema/capability.schema.json", "registry/schema/schemas.toml"];

/** The place of a fault about a whole file or folder, which need not be there. */
export const topOf = (path: string, files: Files): Span => new SourceFile(path, files.nameOf(path), "").top;

/** The same on every system, and wherever the root lies. */
export function nameFromRoot(path: string, root: string, files: Files): string {
  return relativePath(isInside(root, path) ? root : (files.realPath(root) ?? root), path);
}

/** The way back from `nameFromRoot`. */
export function pathFromRoot(name: string, root: string, files: Files): string {
  return join(name.startsWith("../") ? (files.realPath(root) ?? root) : root, name);
}
