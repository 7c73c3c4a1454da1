// What git ignores, from the `.gitignore` files and `.git/info/exclude`. A global ignore file is not read.
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { ifReadable } from "../source/file";
import { caching, type Files, type FolderEntry, relativePath, upwardsFrom } from "../source/files";

export interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

const ignoreFilesIn = caching((folder: string, files: Files): readonly IgnoreFile[] =>
  [join(folder, ".git/info/exclude"), join(folder, ".gitignore")].flatMap((path) => {
    const file = files.kind(path) && ifReadable(files.read(path));
    return file ? [{ folder, rules: ignore({ ignorecase: false }).add(file.text) }] : [];
  }),
);

/** The ignore files that hold in a folder with these entries. */
export function ignoreFilesAt(
  folder: string,
  entries: readonly FolderEntry[],
  inherited: readonly IgnoreFile[],
  files: Files,
): readonly IgnoreFile[] {
  const hasRules = entries.some(({ name }) => name === ".gitignore" || name === ".git");
  return hasRules ? [...inherited, ...ignoreFilesIn(folder, files)] : inherited;
}

/** The nearest ignore file with a matching pattern wins. `suffix` is `/` for a folder. */
export function isIgnored(path: string, suffix: "" | "/", ignoreFiles: readonly IgnoreFile[]): boolean {
  const matches = ignoreFiles.map(({ folder, rules }) => rules.test(relativePath(folder, path) + suffix));
  return matches.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The ignore files above a folder, less those that ignore the folder itself: to name it is to ask for it. */
export function ignoreFilesAbove(start: string, files: Files): IgnoreFile[] {
  const folders = upwardsFrom(start);
  const top = folders.findIndex((folder) => files.kind(join(folder, ".git")));
  const inherited = folders
    .slice(1, top + 1)
    .reverse()
    .flatMap((folder) => ignoreFilesIn(folder, files));
  return inherited.filter((file) => !isIgnored(start, "/", [file]));
}
