import { resolve } from "node:path";
import { nameFrom } from "../source/files";
import { memoize } from "../source/memo";
import { childProcess } from "./child-process";
import { diskFiles, realPath, replaceFile } from "./disk";
import type { GitResult, Host } from "./host";
import { record } from "./recorder";
import { SearchPaths } from "./search-path";
import { contentStore } from "./store";

function git(folder: string, args: readonly string[]): GitResult {
  // A repository's own config can name a program as its file monitor.
  const all = ["-c", "core.fsmonitor=false", "--no-optional-locks", ...args];
  const run = childProcess().spawnSync("git", all, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
  const error = run.error ? `git did not start (${(run.error as NodeJS.ErrnoException).code})` : run.stderr.trim();
  return { ok: run.status === 0, output: run.stdout ?? "", error };
}

/** Results depend on content alone, so the hosts of one process can share them. */
export const inMemory = contentStore();

/** The machine that this process runs on, seen from `folder` or else from the working directory. */
export function nodeHost(folder?: string | null, stored = inMemory): Host {
  const cwd = realPath(resolve(folder ?? ".")) ?? resolve(folder ?? ".");
  const nameOf = memoize((path: string) => nameFrom(cwd, path));
  const searchPaths = new SearchPaths();
  const host: Host = {
    ...diskFiles(nameOf),
    cwd,
    platform: process.platform,
    nameOf,
    variable: (name) => (Object.hasOwn(process.env, name) ? process.env[name] : undefined),
    recall: (_key, load) => record(host, load),
    stored,
    searchPath: (interpreter) => searchPaths.of(interpreter),
    prepareSearchPath: (interpreter) => searchPaths.askAhead(interpreter),
    probes: () => (require("./probes") as typeof import("./probes")).machineProbes(cwd),
    git,
    write: replaceFile,
  };
  return host;
}
