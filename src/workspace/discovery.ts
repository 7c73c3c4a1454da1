import { spawnSync } from "node:child_process";
import { closeSync, constants, type Dirent, openSync, readdirSync, readSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";
import { Unreadable } from "../source/file";
import { type Files, withSlashes } from "../source/files";
import { type Dialect, dialectByName, seemsLike } from "./dialect";
import { diskFiles } from "./disk";
import { upwardsFrom } from "./root";
import { isGraph } from "./sniff";
import { UsageError } from "./usage-error";

const NEVER_ENTERED = new Set([".git", "node_modules"]);
const PEEK_BYTES = 65_536;

interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

function ignoreFilesIn(folder: string, files: Files): IgnoreFile[] {
  return [".git/info/exclude", ".gitignore"].flatMap((name) => {
    const file = files.kind(join(folder, name)) ? files.read(join(folder, name)) : undefined;
    return !file || file instanceof Unreadable ? [] : [{ folder, rules: ignore({ ignorecase: false }).add(file.text) }];
  });
}

/** The innermost file that has a word on a path decides. */
function isIgnored(path: string, suffix: "" | "/", ignoreFiles: readonly IgnoreFile[]): boolean {
  const words = ignoreFiles.map(({ folder, rules }) => rules.test(withSlashes(relative(folder, path)) + suffix));
  return words.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The rules above a folder, less those that ignore the folder itself: to name it is to ask for it. */
function ignoreFilesAbove(start: string, files: Files): IgnoreFile[] {
  const folders = upwardsFrom(start);
  const top = folders.findIndex((folder) => files.kind(join(folder, ".git")));
  const inherited = folders
    .slice(1, top + 1)
    .reverse()
    .flatMap((folder) => ignoreFilesIn(folder, files));
  return inherited.filter((file) => !isIgnored(start, "/", [file]));
}

/** git does not ignore a file that it tracks, whatever the rules say. Outside a repository, there is none. */
function trackedThoughIgnored(folder: string): string[] {
  const args = ["-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
  const { stdout } = spawnSync("git", args, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
  return (stdout ?? "").split("\0").flatMap((name) => (name ? [join(folder, name)] : []));
}

/** For a file that is too large, or in another encoding, its start tells whether it is a graph. */
function startsLike(dialect: Dialect, path: string): boolean {
  try {
    const start = Buffer.alloc(PEEK_BYTES);
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    readSync(descriptor, start);
    closeSync(descriptor);
    return seemsLike(dialect, start.toString("latin1").replaceAll("\0", ""));
  } catch {
    return true;
  }
}

function holdsGraph(path: string, only: Dialect | undefined, cwd: string): boolean {
  const dialect = dialectByName(path);
  // A view of its own for each file, so that a large folder is never in memory at once.
  const files = diskFiles(cwd);
  if (!dialect || dialect !== (only ?? dialect) || files.kind(path) !== "file") return false;
  const file = files.read(path);
  return file instanceof Unreadable ? startsLike(dialect, path) : isGraph(dialect, file);
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw new UsageError(`cannot list the folder ${folder} (${(error as NodeJS.ErrnoException).code})`);
  }
}

/** The graphs in a folder and below it, sorted, each named from `folder` as that was given. Links to folders are not followed. */
export function graphsIn(folder: string, only: Dialect | undefined, cwd: string): string[] {
  const files = diskFiles(cwd);
  const start = resolve(cwd, folder);
  const found = new Set(trackedThoughIgnored(start).filter((path) => holdsGraph(path, only, cwd)));
  const waiting = [{ path: start, inherited: ignoreFilesAbove(start, files) }];
  for (const { path, inherited } of waiting) {
    const ignoreFiles = [...inherited, ...ignoreFilesIn(path, files)];
    for (const entry of entriesIn(path)) {
      const inner = join(path, entry.name);
      if (entry.isDirectory()) {
        if (!NEVER_ENTERED.has(entry.name) && !isIgnored(inner, "/", ignoreFiles))
          waiting.push({ path: inner, inherited: ignoreFiles });
      } else if (dialectByName(inner) && !isIgnored(inner, "", ignoreFiles) && holdsGraph(inner, only, cwd))
        found.add(inner);
    }
  }
  return [...found].map((path) => withSlashes(join(folder, relative(start, path)))).sort();
}
