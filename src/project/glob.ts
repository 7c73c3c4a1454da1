import { join, relative, sep } from "node:path";
import { reachable } from "../graph/digraph";
import { type Files, type FolderEntry, isInside } from "../source/files";
import { markedProjectOf } from "./folders";

const MAX_NAMES = 200_000;

/** Whether a name fits a pattern with `*` and `?`, without the backtracking of a regular expression. */
export function fitsPattern(name: string, pattern: string): boolean {
  let [inName, inPattern, star, resume] = [0, 0, -1, 0];
  while (inName < name.length) {
    if (pattern[inPattern] === "*") [star, resume] = [inPattern++, inName];
    else if (pattern[inPattern] === "?" || pattern[inPattern] === name[inName])
      [inName, inPattern] = [inName + 1, inPattern + 1];
    else if (star < 0) return false;
    else [inPattern, inName] = [star + 1, ++resume];
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

/** Expands patterns until it has looked at too many names. It never leaves the folder `top`. */
export class Globber {
  #namesLeft = MAX_NAMES;

  constructor(
    readonly top: string,
    readonly files: Files,
  ) {}

  get gaveUp(): boolean {
    return this.#namesLeft < 0;
  }

  /** The paths that an absolute pattern names. A step of `**` stands for any number of folders. */
  expand(pattern: string): string[] {
    if (!isInside(this.top, pattern)) return [];
    let paths = [this.top];
    for (const step of relative(this.top, pattern).split(sep)) {
      paths = step === "**" ? this.#withAllBelow(paths) : paths.flatMap((path) => this.#matches(path, step));
    }
    return paths;
  }

  #entries(folder: string): readonly FolderEntry[] {
    const entries = this.gaveUp ? [] : (this.files.entries(folder) ?? []);
    this.#namesLeft -= entries.length + 1;
    return entries;
  }

  #matches(folder: string, step: string): string[] {
    return this.#entries(folder).flatMap(({ name }) => (fitsPattern(name, step) ? join(folder, name) : []));
  }

  #withAllBelow(tops: readonly string[]): string[] {
    const subfolders = (folder: string): string[] =>
      this.#entries(folder).flatMap(({ name, kind }) => (kind === "folder" ? join(folder, name) : []));
    return [...reachable(tops, subfolders)];
  }
}

/** What the absolute patterns in the `members` of a Cargo or uv workspace match, and whether that is surely all. */
export function expandMembers(patterns: readonly string[], root: string, files: Files) {
  const globber = new Globber(markedProjectOf(root, files) ?? root, files);
  // A class of letters is taken for any letter: one member too many causes no finding.
  const matched = patterns.flatMap((pattern) => globber.expand(pattern.replace(/\[[^[\]]*\]/g, "?")));
  return { matched, isWhole: !globber.gaveUp && patterns.every((pattern) => isInside(globber.top, pattern)) };
}
