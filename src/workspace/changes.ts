// What differs between a commit and the files as they are now.
import { basename, dirname, resolve } from "node:path";
import { quoted } from "../findings/wording";
import type { Host } from "../host/host";
import { upwardsFrom } from "../source/files";
import { UsageError } from "../source/usage-error";

type OldKind = "file" | "folder" | "absent";

/** All paths are real and absolute. */
export interface Changes {
  /** Edited, new and deleted files. */
  readonly files: ReadonlySet<string>;
  /** The links and submodules among them, each of which stands for all that lies under it. */
  readonly subtrees: ReadonlySet<string>;
  /** For each folder that gained or lost a name, what the name was at the commit. */
  readonly entries: ReadonlyMap<string, ReadonlyMap<string, OldKind>>;
  /** The files that git tracks. Of any other, it cannot tell whether it changed. */
  readonly tracked: ReadonlySet<string>;
}

function commitOf(ref: string, top: string, host: Host): string | undefined {
  const args = ["rev-parse", "--quiet", "--verify", "--end-of-options", `${ref}^{commit}`];
  const { ok, output, error } = host.git(top, args);
  if (ok) return output.trim();
  if (error) throw new UsageError(`--changed-since: ${error}`);
  // Before the first commit, every file is new.
  if (ref === "HEAD") return undefined;
  throw new UsageError(
    `--changed-since: git knows no commit ${quoted(ref)} in ${top}; a shallow clone must fetch it first`,
  );
}

const LINK = "120000";
const SUBMODULE = "160000";
const FOLDER = "040000";

/** The names that `files` and their folders added or removed. `modes` has git's mode of each path at the commit. */
function changedEntries(
  files: Iterable<string>,
  modes: Map<string, string>,
  top: string,
  host: Host,
): Changes["entries"] {
  const entries = new Map<string, Map<string, OldKind>>();
  const seen = new Set([top]);
  for (const file of files) {
    for (const path of upwardsFrom(file)) {
      if (seen.has(path)) break;
      seen.add(path);
      const mode = modes.get(path);
      const before = !mode ? "absent" : mode === FOLDER || mode === SUBMODULE ? "folder" : "file";
      if (before !== (host.kind(path) ?? "absent"))
        entries.set(dirname(path), (entries.get(dirname(path)) ?? new Map()).set(basename(path), before));
    }
  }
  return entries;
}

export function changesSince(ref: string, top: string, host: Host): Changes {
  const records = (command: string, ...args: string[]): string[] => {
    const { ok, output, error } = host.git(top, [command, "-z", ...args]);
    if (!ok) throw new UsageError(`--changed-since: \`git ${command}\` failed: ${error}`);
    return output.split("\0").filter(Boolean);
  };
  const pathOf = (name: string): string => resolve(top, name);
  const commit = commitOf(ref, top, host);
  const differing = (...args: string[]): string[] =>
    records("diff", "--name-only", "--no-renames", "--no-ext-diff", "--ignore-submodules=none", ...args, "--");
  const tracked = records("ls-files", "--cached");
  const edited = commit ? [...differing(commit), ...differing("--cached", commit)] : tracked;
  const files = new Set([...edited, ...records("ls-files", "--others", "--exclude-standard")].map(pathOf));
  // Each record is "MODE TYPE HASH", a tab, and the name.
  const oldTree = commit ? records("ls-tree", "-r", "-t", commit) : [];
  const modes = new Map(oldTree.map((line) => [pathOf(line.slice(line.indexOf("\t") + 1)), line.slice(0, 6)]));

  // A link that did not change, and now leads nowhere, may have led to a deleted file.
  if ([...files].some((path) => !host.kind(path)))
    for (const [path, mode] of modes) if (mode === LINK && !host.kind(path)) files.add(path);
  const isSubtree = (path: string): boolean =>
    modes.get(path) === LINK || modes.get(path) === SUBMODULE || host.kind(path) === "folder";
  return {
    files,
    subtrees: new Set([...files].filter(isSubtree)),
    entries: changedEntries(files, modes, top, host),
    tracked: new Set(tracked.map(pathOf)),
  };
}
