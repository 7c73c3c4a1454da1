// What differs between a commit and the files as they are now.
import { basename, dirname, join } from "node:path";
import { quoted } from "../findings/wording";
import type { Host } from "../host/host";
import { upwardsFrom } from "../source/files";
import { UsageError } from "../source/usage-error";

/** All paths are real and absolute. */
export interface Changes {
  /** Edited, new and deleted files. A link or a submodule is one of them, and stands for all that lies under it. */
  readonly files: ReadonlySet<string>;
  /** For each folder that gained or lost a name, what the name was at the commit. */
  readonly entries: ReadonlyMap<string, ReadonlyMap<string, "file" | "folder" | "absent">>;
  /** The files that git tracks. Of any other, it cannot tell whether it changed. */
  readonly tracked: ReadonlySet<string>;
}

function commitOf(ref: string, top: string, host: Host): string | undefined {
  const { ok, output, error } = host.git(top, [
    "rev-parse",
    "--quiet",
    "--verify",
    "--end-of-options",
    `${ref}^{commit}`,
  ]);
  if (ok) return output.trim();
  if (error) throw new UsageError(`--changed-since: ${error}`);
  // Before the first commit, every file is new.
  if (ref === "HEAD") return undefined;
  throw new UsageError(
    `--changed-since: git knows no commit ${quoted(ref)} in ${top}; a shallow clone must fetch it first`,
  );
}

export function changesSince(ref: string, top: string, host: Host): Changes {
  const pathsFrom = (command: string, ...args: string[]): string[] => {
    const { ok, output, error } = host.git(top, [command, "-z", ...args]);
    if (!ok) throw new UsageError(`--changed-since: \`git ${command}\` failed: ${error}`);
    return output.split("\0").flatMap((name) => (name ? [join(top, name.replace(/\/$/, ""))] : []));
  };
  const commit = commitOf(ref, top, host);
  const differing = (...args: string[]): string[] =>
    pathsFrom("diff", "--name-only", "--no-renames", "--no-ext-diff", "--ignore-submodules=none", ...args, "--");
  const tracked = new Set(pathsFrom("ls-files", "--cached"));
  const files = new Set([
    ...(commit ? [...differing(commit), ...differing("--cached", commit)] : tracked),
    ...pathsFrom("ls-files", "--others", "--exclude-standard"),
  ]);
  const oldFiles = new Set(commit ? pathsFrom("ls-tree", "-r", "--name-only", commit) : []);
  const oldFolders = new Set(commit ? pathsFrom("ls-tree", "-r", "-d", "--name-only", commit) : []);

  const entries = new Map<string, Map<string, "file" | "folder" | "absent">>();
  const seen = new Set([top]);
  for (const file of files) {
    for (const path of upwardsFrom(file)) {
      if (seen.has(path)) break;
      seen.add(path);
      const before = oldFolders.has(path) ? "folder" : oldFiles.has(path) ? "file" : "absent";
      if (before !== (host.kind(path) ?? "absent"))
        entries.set(dirname(path), (entries.get(dirname(path)) ?? new Map()).set(basename(path), before));
    }
  }
  return { files, entries, tracked };
}
