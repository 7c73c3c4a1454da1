import { join, relative, resolve } from "node:path";
import type { Host } from "../host/host";
import { ignoreFilesAbove, ignoreFilesIn, isIgnored } from "../project/ignore";
import { Unreadable } from "../source/file";
import { type Files, withSlashes } from "../source/files";
import { UsageError } from "../source/usage-error";
import { type Dialect, dialectByName, seemsLike } from "./dialect";
import { isGraph } from "./sniff";

const NEVER_ENTERED = new Set([".git", "node_modules"]);

/** git does not ignore a file that it tracks, whatever the rules say. Outside a repository, there is none. */
function trackedThoughIgnored(folder: string, host: Host): string[] {
  const { output } = host.git(folder, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
  return output.split("\0").flatMap((name) => (name ? [join(folder, name)] : []));
}

function holdsGraph(path: string, only: Dialect | undefined, files: Files): boolean {
  const dialect = dialectByName(path);
  if (!dialect || dialect !== (only ?? dialect) || files.kind(path) !== "file") return false;
  const file = files.read(path);
  if (!(file instanceof Unreadable)) return isGraph(dialect, file);
  // For a file that is too large, or in another encoding, its start tells whether it is a graph.
  const start = files.readStart(path);
  return start === undefined || seemsLike(dialect, start.replaceAll("\0", ""));
}

/** The graphs in a folder and below it, sorted, each named from `folder` as that was given. Links to folders are not followed. */
export function graphsIn(folder: string, only: Dialect | undefined, host: Host): string[] {
  const start = resolve(host.cwd, folder);
  const found = new Set(trackedThoughIgnored(start, host).filter((path) => holdsGraph(path, only, host)));
  const waiting = [{ path: start, inherited: ignoreFilesAbove(start, host) }];
  for (const { path, inherited } of waiting) {
    const ignoreFiles = [...inherited, ...ignoreFilesIn(path, host)];
    const entries = host.entries(path);
    if (!entries) throw new UsageError(`cannot list the folder ${path}`);
    for (const { name, kind } of entries) {
      const inner = join(path, name);
      if (kind === "folder") {
        if (!NEVER_ENTERED.has(name) && !isIgnored(inner, "/", ignoreFiles))
          waiting.push({ path: inner, inherited: ignoreFiles });
      } else if (dialectByName(inner) && !isIgnored(inner, "", ignoreFiles) && holdsGraph(inner, only, host))
        found.add(inner);
    }
  }
  return [...found].map((path) => withSlashes(join(folder, relative(start, path)))).sort();
}
