import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import type { SourceFile, Unreadable } from "./file";

export type FileKind = "file" | "folder" | "other";

/** All that the core may ask of a disk. Paths are absolute. */
export interface Files {
  read(path: string, options?: { name?: string; maxSize?: number | undefined }): SourceFile | Unreadable;
  /** What is there after following links, if anything is. */
  kind(path: string): FileKind | undefined;
  realPath(path: string): string | undefined;
  /** The sorted names in a folder; none when it cannot be listed. */
  list(folder: string): string[];
  /** What reports call this path. */
  nameOf(path: string): string;
}

/** `path.relative`, which is slow, with a short cut for the usual case. */
export function wayTo(folder: string, path: string): string {
  return path.startsWith(folder + sep) && !/[\\/][.\\/]/.test(path.slice(folder.length))
    ? path.slice(folder.length + 1)
    : relative(folder, path);
}

export function isInside(folder: string, path: string): boolean {
  const way = wayTo(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Joins as the operating system does: `link/..` is left for it to resolve, where `path.join` would fold it away. */
export function under(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

/** Sees `texts` in place of the files that they were read from. */
export function overlay(files: Files, texts: ReadonlyMap<string, SourceFile>): Files {
  return { ...files, read: (path, options) => texts.get(path) ?? files.read(path, options) };
}

/** The real path that a file has, or would have once it and its missing folders were made. */
export function destinationOf(path: string, files: Files): string | undefined {
  const missing: string[] = [];
  for (let known = path; known !== dirname(known); known = dirname(known)) {
    const real = files.realPath(known);
    if (real) return missing.includes("..") ? undefined : join(real, ...missing.reverse());
    missing.push(basename(known));
  }
  return undefined;
}
