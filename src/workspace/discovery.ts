import { basename, dirname, join, relative, resolve } from "node:path";
import type { Host } from "../host/host";
import { type IgnoreFile, ignoreFilesAbove, ignoreFilesAt, isIgnored } from "../project/ignore";
import { Unreadable } from "../source/file";
import { type Files, type FolderEntry, withSlashes } from "../source/files";
import { memoize } from "../source/memo";
import { UsageError } from "../source/usage-error";
import { type Dialect, dialectByName, seemsLike } from "./dialect";
import { isExcluded } from "./patterns";
import { isGraph } from "./sniff";
import type { Project, Workspace } from "./workspace";

const NEVER_ENTERED = new Set([".git", "node_modules"]);

/** A graph, or a path that may hold one and could not be read. */
export interface Found {
  readonly name: string;
  readonly unread?: { readonly detail: string; readonly hint: string } | undefined;
}

export interface Scan {
  readonly found: Found[];
  /** Whether the config's `exclude` left anything out. */
  readonly hasExcluded: boolean;
}

const OR_EXCLUDE = "or add it to `exclude` in graphvet.toml.";

function whyUnread({ name, kind }: FolderEntry): Found["unread"] {
  // The system gives each byte that is not UTF-8 as this character, and no file has the resulting name.
  if (name.includes("\uFFFD"))
    return { detail: "the name is not UTF-8, so this was not read", hint: `Rename it, ${OR_EXCLUDE}` };
  if (kind === "link") {
    const hint = `Point the link at a file, delete it, ${OR_EXCLUDE}`;
    return { detail: "this link leads to no file, so it was not read", hint };
  }
  const detail =
    kind === "folder" ? "this folder cannot be listed, so no graph in it was read" : "this file cannot be read";
  return { detail, hint: `Give this user permission to read it, ${OR_EXCLUDE}` };
}

/** git does not ignore a file that it tracks, whatever the rules say. Outside a repository, there is none. */
function trackedThoughIgnored(folder: string, host: Host): string[] {
  const { output } = host.git(folder, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
  return output.split("\0").flatMap((name) => (name ? [join(folder, name)] : []));
}

function holdsGraph(path: string, dialect: Dialect, files: Files): boolean {
  const file = files.read(path);
  if (!(file instanceof Unreadable)) return isGraph(dialect, file);
  // For a file that is too large, or in another encoding, its start tells whether it is a graph.
  const start = files.readStart(path);
  return start === undefined || seemsLike(dialect, start.replaceAll("\0", ""));
}

/** The project that a path in this folder belongs to. A bad config is reported with the graphs that it governs. */
function projectIn(folder: string, workspace: Workspace): Project | undefined {
  try {
    return workspace.surroundings(folder);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** The graphs in a folder and below it, sorted, each named from `folder` as that was given. Links to folders are not followed. */
export function scanFolder(folder: string, workspace: Workspace): Scan {
  const { host, options } = workspace;
  const start = resolve(host.cwd, folder);
  const paths = new Map<string, Found["unread"]>();
  // The checks of this run search the same folders.
  const view = workspace.view();
  const projectAround = memoize((each: string) => projectIn(each, workspace));
  let hasExcluded = false;
  const isLeftOut = (path: string, suffix: "" | "/"): boolean => {
    const project = projectAround(dirname(path));
    const isOut = !!project && isExcluded(path, suffix, project);
    hasExcluded ||= isOut;
    return isOut;
  };
  const visitFile = (path: string, entry: FolderEntry | undefined): void => {
    const dialect = dialectByName(path);
    if (!dialect || dialect !== (options.dialect ?? dialect) || isLeftOut(path, "")) return;
    const kind = view.kind(path);
    if (!kind && entry) paths.set(path, whyUnread(entry));
    else if (kind === "file" && holdsGraph(path, dialect, host)) paths.set(path, undefined);
  };

  for (const path of trackedThoughIgnored(start, host)) {
    // With nothing there, it is a deleted file or a link that leads nowhere.
    const beside = dialectByName(path) && !host.kind(path) ? host.entries(dirname(path)) : undefined;
    const entry = beside?.find(({ name }) => name === basename(path));
    visitFile(path, entry);
  }
  const above: readonly IgnoreFile[] = ignoreFilesAbove(start, view);
  const waiting = [{ path: start, name: "", inherited: above }];
  for (const { path, name, inherited } of waiting) {
    const entries = view.entries(path);
    const ignoreFiles = ignoreFilesAt(path, entries ?? [], inherited, view);
    if (!entries) paths.set(path, whyUnread({ name, kind: "folder" }));
    for (const entry of entries ?? []) {
      const inner = join(path, entry.name);
      if (entry.kind !== "folder") {
        if (dialectByName(inner) && !isIgnored(inner, "", ignoreFiles)) visitFile(inner, entry);
      } else if (!NEVER_ENTERED.has(entry.name) && !isIgnored(inner, "/", ignoreFiles) && !isLeftOut(inner, "/"))
        waiting.push({ path: inner, name: entry.name, inherited: ignoreFiles });
    }
  }
  const found = Array.from(paths, ([path, unread]) => ({
    name: withSlashes(join(folder, relative(start, path))),
    unread,
  }));
  return { found: found.sort((a, b) => (a.name < b.name ? -1 : 1)), hasExcluded };
}
