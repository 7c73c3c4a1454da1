import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import type { SourceFile, Unreadable } from "./file";

export type FileKind = "file" | "folder" | "other";

export interface FolderEntry {
  readonly name: string;
  readonly kind: FileKind | "link";
}

export interface ReadOptions {
  readonly name?: string;
  readonly maxSize?: number | undefined;
}

/** The questions that a check may ask about files. Paths are absolute. */
export interface FileQuestions {
  read(path: string, options?: ReadOptions): SourceFile | Unreadable;
  /** The first bytes of a file of any size or encoding, one character for each. */
  readStart(path: string): string | undefined;
  /** The SHA-256 of a regular file's bytes, in hexadecimal. */
  digest(path: string): string | undefined;
  /** What is there after following links, if anything is. */
  kind(path: string): FileKind | undefined;
  isExecutable(path: string): boolean;
  realPath(path: string): string | undefined;
  /** The sorted names in a folder; none when it cannot be listed. */
  list(folder: string): readonly string[];
  /** The same with their kinds, where links are not followed; nothing when the folder cannot be listed. */
  entries(folder: string): readonly FolderEntry[] | undefined;
}

/** What some work asked about files, with the answers. A file that was not found is in it too. */
export interface Recording {
  /** By question and path. */
  readonly answers: Map<keyof FileQuestions, Map<string, { readonly options?: object; readonly answer: unknown }>>;
  /** The recordings of the cached values that the work used. */
  readonly parts: Set<Recording>;
}

export interface Recorded<T> {
  readonly value: T;
  readonly recording: Recording;
}

/** The part of a host that rules may use: it reads files, and writes nothing. */
export interface Files extends FileQuestions {
  /** What reports call this path. */
  nameOf(path: string): string;
  /** See `cached`. */
  recall<T>(key: string, load: (files: Files) => T): Recorded<T>;
  /**
   * What `compute` gives, kept under a hash of `keyParts`; the commands keep it on disk. The parts name the work and
   * hold all its inputs, such as a file's text. The value is plain JSON data, and callers must not change it.
   */
  stored<T>(keyParts: readonly string[], compute: () => T): T;
}

/**
 * What `load` gives, reused across graphs and fix trials until a file that it read changes. `key` names the work and
 * all its other inputs. `load` must finish its reading before it returns, and read only through its own argument.
 */
export function cached<T>(files: Files, key: string, load: (files: Files) => T): T {
  return files.recall(key, load).value;
}

let loaders = 0;

/** A loader whose results are `cached`. Its arguments before `files` are the key. */
export function caching<Key extends (string | undefined)[], T>(load: (...args: [...Key, Files]) => T): typeof load {
  const loader = loaders++;
  return (...args) => {
    const key = args.slice(0, -1) as Key;
    return cached(args.at(-1) as Files, `${loader} ${key.join("\0")}`, (files) => load(...key, files));
  };
}

/** The way from `folder` to a path inside it, with `/` between the steps. It is empty for the folder itself. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = withSlashes(relative(folder, path));
  return way === ".." || way.startsWith("../") || isAbsolute(way) ? undefined : way;
}

export const isInside = (folder: string, path: string): boolean => pathWithin(folder, path) !== undefined;

/** Joins as the operating system does: `link/..` is left for it to resolve, where `path.join` would fold it away. */
export function under(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}

export function withSlashes(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

/** As a graph or a report spells it. */
export const relativePath = (from: string, to: string): string => withSlashes(relative(from, to));

/** A folder and those above it, nearest first, as far as `top` if that is among them. */
export function upwardsFrom(folder: string, top?: string): string[] {
  const folders = [folder];
  for (let each = folder; each !== top; ) {
    const parent = dirname(each);
    if (parent === each) break;
    folders.push(parent);
    each = parent;
  }
  return folders;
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

/** Whether a path, which need not exist, ends inside `folder` once its links are followed. */
export function leadsInside(folder: string, path: string, files: Files): boolean {
  const real = destinationOf(path, files);
  return real !== undefined && isInside(files.realPath(folder) ?? folder, real);
}

/** The real path of a regular file that `path` leads to from `folder`, unless that lies outside the folder. */
export function realFileIn(folder: string, path: string, files: Files): string | undefined {
  const real = files.realPath(under(folder, path));
  return real && files.kind(real) === "file" && isInside(files.realPath(folder) ?? folder, real) ? real : undefined;
}

/** What reports call a path: from `cwd` when it lies inside, else in full. */
export function nameFrom(cwd: string, path: string): string {
  return (pathWithin(cwd, path) ?? withSlashes(path)) || ".";
}
