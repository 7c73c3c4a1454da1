// The files that a registry vouches for. `registry lock` records them, and `describe` lists them.
import { join, relative } from "node:path";
import { type Files, isInside, withSlashes } from "../../source/files";
import type { Manifest } from "./manifest";
import { vettedFile } from "./registry";

/** What decides the verdict of every graph, by its path from the root. Not each of these need exist. */
export const SHARED_FILES = ["graphvet.toml", "registry/schema/capability.schema.json", "registry/schema/schemas.toml"];

export interface NodeFiles {
  /** The manifest, its source, and the project's modules that the source imports. */
  readonly paths: readonly string[];
  /** Why code that the node runs may be missing from them. */
  readonly gap: string | undefined;
}

export function nodeFilesOf(manifest: Manifest, root: string, files: Files): NodeFiles {
  const source = vettedFile(manifest, root, files);
  return { paths: [manifest.tree.file.path, ...(source ? [source] : [])], gap: undefined };
}

/** The same on every system, and wherever the root lies. */
export function nameFromRoot(path: string, root: string, files: Files): string {
  return withSlashes(relative(isInside(root, path) ? root : (files.realPath(root) ?? root), path));
}

/** The way back from `nameFromRoot`. */
export function pathFromRoot(name: string, root: string, files: Files): string {
  return join(name.startsWith("../") ? (files.realPath(root) ?? root) : root, name);
}
