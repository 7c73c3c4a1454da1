// One file for each result. A file that is missing, damaged or cannot be written only costs the time to compute again.
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { sha256 } from "./digest";
import { orNothing, replaceFile, stat } from "./disk";
import type { DiskCache } from "./store";

/** The build puts a hash of all that it was made from here. */
declare const BUILD_HASH: string;

/** There are 16 folders, one for each first digit of a file's name, so the cache holds about 128 MiB at most. */
const FOLDER_BYTES = 8 * 2 ** 20;
const MAX_FILE_BYTES = FOLDER_BYTES / 4;
/** What the smallest file takes on a disk. */
const BLOCK_BYTES = 4096;
/** To trim a folder takes a while, so of the saves below this size only one in 16 does it. */
const LARGE_FILE_BYTES = 65_536;
/** An entry, or what an interrupted save left of one. The user may keep other files in the same place. */
const OUR_FILE = /^[0-9a-f]{64}(\.\d+\.tmp)?$/;

function cacheFolder(): string {
  const { GRAPHVET_CACHE_DIR, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (GRAPHVET_CACHE_DIR) return resolve(GRAPHVET_CACHE_DIR);
  if (process.platform === "win32") return join(LOCALAPPDATA || join(homedir(), "AppData", "Local"), "graphvet");
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches", "graphvet");
  return join(XDG_CACHE_HOME || join(homedir(), ".cache"), "graphvet");
}

/** Removes the oldest files that do not fit. */
function trim(folder: string): void {
  const files = readdirSync(folder)
    .filter((name) => OUR_FILE.test(name))
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name)) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const { path, stats } of files) {
    bytes += Math.max(stats.size, BLOCK_BYTES);
    if (bytes > FOLDER_BYTES) rmSync(path, { force: true });
  }
}

function placeOf(key: string): { name: string; folder: string; path: string } {
  const name = sha256([BUILD_HASH, key]);
  const folder = join(cacheFolder(), name.slice(0, 1));
  return { name, folder, path: join(folder, name) };
}

/** The checksum covers the name too, so a file that was copied over another is not believed. */
const withChecksum = (name: string, json: string): string => `${sha256([name, json])}\n${json}`;

export const diskCache: DiskCache = {
  load: orNothing((key) => {
    const { name, path } = placeOf(key);
    const stats = stat(path);
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    const content = readFileSync(path, "utf8");
    const json = content.slice(content.indexOf("\n") + 1);
    return content === withChecksum(name, json) ? json : undefined;
  }),

  save(key, json) {
    try {
      const { name, folder, path } = placeOf(key);
      const content = withChecksum(name, json);
      const bytes = Buffer.byteLength(content);
      if (bytes > MAX_FILE_BYTES) return;
      replaceFile(path, content);
      if (bytes > LARGE_FILE_BYTES || name.endsWith("0")) trim(folder);
    } catch {
      // The disk is full or read-only, or another run is trimming the same folder.
    }
  },
};
