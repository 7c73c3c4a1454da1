// registry/graphvet.lock, as it is stored. Every later release must read what this writes.
import { isAbsolute } from "node:path";
import { quoted } from "../../findings/wording";
import { type Data, isTable } from "../../source/data";
import { Unreadable } from "../../source/file";
import { caching, type Files } from "../../source/files";
import { lockPath } from "./place";

const VERSION = 1;

export interface Lock {
  /** The SHA-256 of each file, by its path from the root. A file that no node lists counts for every graph. */
  readonly files: ReadonlyMap<string, string>;
  /** The files of each manifest id. */
  readonly nodes: ReadonlyMap<string, readonly string[]>;
}

export interface UnusableLock {
  readonly problem: string;
  readonly isLater?: true;
}

/** Built as text, because an object would put a key such as `7` first. */
function sortedObject(entries: Iterable<readonly [string, unknown]>): string {
  const lines = [...entries]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, value]) => `\n${JSON.stringify(key)}: ${JSON.stringify(value, null, 2)}`);
  return `{${lines.join(",").replaceAll("\n", "\n    ")}\n  }`;
}

export function formatLock({ files, nodes }: Lock): string {
  const lists = Array.from(nodes, ([id, names]) => [id, [...names].sort()] as const);
  return `{\n  "files": ${sortedObject(files)},\n  "nodes": ${sortedObject(lists)},\n  "version": ${VERSION}\n}\n`;
}

const broken = (why: string): UnusableLock => ({ problem: `is broken: ${why}` });

function parseData(text: string): Data | undefined {
  try {
    return JSON.parse(text) as Data;
  } catch {
    return undefined;
  }
}

function parseLock(text: string): Lock | UnusableLock {
  const data = parseData(text);
  if (!isTable(data)) return broken(/^<{7} /m.test(text) ? "it has a merge conflict" : "it is not one JSON object");
  const { version, files, nodes } = data;
  if (typeof version === "number" && version > VERSION) {
    return { problem: `has the later version ${version}, and this graphvet reads version ${VERSION}`, isLater: true };
  }
  if (version !== VERSION) return broken(`its \`version\` is not ${VERSION}`);
  if (!isTable(files) || !isTable(nodes) || Object.keys(data).length !== 3)
    return broken("it must have the tables `files` and `nodes`, `version`, and nothing else");
  const lock = { files: new Map<string, string>(), nodes: new Map<string, string[]>() };
  for (const [name, digest] of Object.entries(files)) {
    if (isAbsolute(name) || typeof digest !== "string" || !/^[\da-f]{64}$/.test(digest))
      return broken(`${quoted(name)} is not a path from the root with a SHA-256`);
    lock.files.set(name, digest);
  }
  for (const [id, names] of Object.entries(nodes)) {
    if (!Array.isArray(names) || !names.every((name): name is string => lock.files.has(name as string)))
      return broken(`the record of ${quoted(id)} is not a list of paths from \`files\``);
    lock.nodes.set(id, names);
  }
  return lock;
}

export const readLock = caching((root: string, files: Files): Lock | UnusableLock => {
  const file = files.read(lockPath(root));
  return file instanceof Unreadable ? { problem: `is broken: ${file.detail}` } : parseLock(file.text);
});
