// Finds files and folders by name. The project is walked once, on the first search.
import { dirname, join } from "node:path";
import { groupByEach } from "../graph/digraph";
import type { SourceFile } from "../source/file";
import { readTextFile } from "./build-file";
import { type Project, perProject } from "./folders";
import { type IgnoreFile, ignoreFilesAbove, ignoreFilesAt, isIgnored } from "./ignore";
import type { Unknown } from "./unknown";

/** A graph in a home folder would otherwise have all of that walked. */
const MAX_ENTRIES = 500_000;
/** Each of these files is read. */
const MAX_SELECTED_FROM = 10_000;
export const TOO_LARGE: Unknown = {
  reason:
    "the project has too many files to search; let git ignore some, or mark a smaller project with a `graphvet.toml`",
};
const NEVER_ENTERED = new Set([".git", "node_modules", "__pycache__", "site-packages"]);
/** What marks a Python environment, or a folder of build results. */
const GENERATED = new Set(["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"]);

interface Folder {
  readonly path: string;
  readonly ignoreFiles: readonly IgnoreFile[];
}

/** For each name, the folders that hold it. */
type Listing = Record<"file" | "folder", Map<string, Folder[]>> & { isWhole: boolean };

const listingOf = perProject(({ folder: top, files }): Listing => {
  const listing: Listing = { file: new Map(), folder: new Map(), isWhole: true };
  const waiting: Folder[] = [{ path: top, ignoreFiles: ignoreFilesAbove(top, files) }];
  let count = 0;
  for (const { path, ignoreFiles } of waiting) {
    const entries = files.entries(path) ?? [];
    count += entries.length;
    if (count > MAX_ENTRIES) return { ...listing, isWhole: false };
    if (path !== top && entries.some(({ name }) => GENERATED.has(name))) continue;
    const here = { path, ignoreFiles: ignoreFilesAt(path, entries, ignoreFiles, files) };
    for (const { name, kind } of entries) {
      if (kind === "folder") {
        const inner = join(path, name);
        if (NEVER_ENTERED.has(name) || isIgnored(inner, "/", here.ignoreFiles)) continue;
        waiting.push({ path: inner, ignoreFiles: here.ignoreFiles });
      }
      const byName = listing[kind === "folder" ? "folder" : "file"];
      const holders = byName.get(name);
      if (holders) holders.push(here);
      else byName.set(name, [here]);
    }
  }
  return listing;
});

/** Whether a search that finds nothing shows that there is nothing. */
export function searchesAll(project: Project): boolean {
  return listingOf(project).isWhole;
}

/** Shallowest first. Ignore rules are slow, so a file is tested against them only when it is asked for. */
export function findNamed(name: string, kind: "file" | "folder", project: Project): string[] {
  return (listingOf(project)[kind].get(name) ?? [])
    .filter(({ path, ignoreFiles }) => kind === "folder" || !isIgnored(join(path, name), "", ignoreFiles))
    .map(({ path }) => join(path, name));
}

/** The files whose names fit and that git does not ignore, by the words that each has. */
export function indexFiles(names: RegExp, wordsIn: (file: SourceFile) => string[], project: Project) {
  const { file: byName, isWhole } = listingOf(project);
  const all = [...byName]
    .filter(([name]) => names.test(name))
    .flatMap(([name, holders]) => holders.map(({ path, ignoreFiles }) => ({ path: join(path, name), ignoreFiles })));
  if (!isWhole || all.length > MAX_SELECTED_FROM) return TOO_LARGE;
  return groupByEach(all, ({ path, ignoreFiles }) => {
    const file = readTextFile(path, project.files);
    const words = new Set(file && wordsIn(file));
    return words.size === 0 || isIgnored(path, "", ignoreFiles) ? [] : words;
  });
}

export function foldersWith(name: string, project: Project): string[] {
  return findNamed(name, "file", project).map(dirname);
}
