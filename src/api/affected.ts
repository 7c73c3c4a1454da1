// `--changed-since`: decides from what a check read and looked for whether a change can affect its graph.

import { basename, dirname, join, resolve } from "node:path";
import type { Host } from "../host/host";
import { withParts } from "../host/recorder";
import { destinationOf, type FolderEntry, isInside, type Recording, upwardsFrom } from "../source/files";
import { memoize } from "../source/memo";
import { UsageError } from "../source/usage-error";
import { type Changes, changesSince } from "../workspace/changes";
import { dialectByName } from "../workspace/dialect";
import { repositoryTop } from "../workspace/repository";
import { Workspace } from "../workspace/workspace";
import { inspect } from "./inspect";
import type { Inspection } from "./inspection";

/** What a check met of the changes: a changed file, or only the listing of a folder that gained or lost a name. */
type Touch = "file" | "listing" | "nothing";

/** The same host, whose folders list the names that they had at the commit. */
function withOldListings(host: Host, changes: Changes): Host {
  const entries = (folder: string): readonly FolderEntry[] | undefined => {
    const real = destinationOf(folder, host) ?? folder;
    if (changes.entries.get(dirname(real))?.get(basename(real)) === "absent") return undefined;
    const [now, changed] = [host.entries(folder), changes.entries.get(real)];
    if (!changed) return now;
    const kept = (now ?? []).filter(({ name }) => !changed.has(name));
    const old = [...changed].flatMap(([name, kind]) => (kind === "absent" ? [] : [{ name, kind }]));
    return [...kept, ...old].sort((a, b) => (a.name < b.name ? -1 : 1));
  };
  return { ...host, entries, list: (folder) => entries(folder)?.map(({ name }) => name) ?? [] };
}

/** The changes in one repository since one commit. */
export class ChangedFiles {
  readonly #changes: Changes;
  readonly #before: Workspace;

  constructor(
    ref: string,
    top: string,
    readonly workspace: Workspace,
  ) {
    const { host, options, usage } = workspace;
    this.#changes = changesSince(ref, top, host);
    this.#before = new Workspace(withOldListings(host, this.#changes), options, usage);
  }

  affects(inspection: Inspection): boolean {
    if (!this.#changes.tracked.has(this.#real(inspection.file.path))) return true;
    const touch = this.#touch(inspection);
    if (touch !== "listing") return touch === "file";
    // Most new and deleted files mean nothing to a check that lists their folder. A check on the old listing tells.
    const before = inspect(this.#before, inspection.file.name);
    return this.#touch(before) === "file" || JSON.stringify(before.report) !== JSON.stringify(inspection.report);
  }

  /** Whether a folder that has no graph may have had one at the commit. */
  mayHaveLostGraph(folder: string): boolean {
    const { host } = this.workspace;
    const real = this.#real(resolve(host.cwd, folder));
    return [...this.#changes.files].some((path) => dialectByName(path) && isInside(real, path) && !host.kind(path));
  }

  #real(path: string): string {
    return destinationOf(path, this.workspace.host) ?? resolve(path);
  }

  #touch({ project }: Inspection): Touch {
    const touches = Array.from(withParts(project.recording), this.#touchOf);
    return touches.includes("file") ? "file" : touches.includes("listing") ? "listing" : "nothing";
  }

  /** Many checks share a part, such as the walk over the project. */
  readonly #touchOf = memoize(({ answers }: Recording): Touch => {
    let touch: Touch = "nothing";
    for (const [question, paths] of answers) {
      const lists = question === "list" || question === "entries";
      for (const path of paths.keys()) {
        if (lists && this.#changes.entries.has(this.#real(path))) touch = "listing";
        else if (this.#isChanged(path)) return "file";
      }
    }
    return touch;
  });

  readonly #isChanged = memoize((asked: string): boolean => {
    const { files, subtrees, entries } = this.#changes;
    const isChanged = (path: string): boolean =>
      files.has(path) ||
      !!entries.get(dirname(path))?.has(basename(path)) ||
      upwardsFrom(path).some((each) => subtrees.has(each));
    // A link counts, and so does the file that it leads to.
    return [resolve(asked), join(this.#real(dirname(asked)), basename(asked)), this.#real(asked)].some(isChanged);
  });
}

/** Gives the changes for a path of the command line. git is asked once for each repository. */
export function changedFilesFinder(ref: string, workspace: Workspace): (path: string) => ChangedFiles {
  const { host } = workspace;
  const changedIn = memoize((top: string) => new ChangedFiles(ref, top, workspace));
  return (path) => {
    const absolute = resolve(host.cwd, path);
    const top = repositoryTop(destinationOf(absolute, host) ?? absolute, host);
    if (!top) throw new UsageError(`--changed-since needs a git repository, and ${absolute} is in none`);
    return changedIn(top);
  };
}
