// The real file system. A path that cannot be followed, for whatever reason, leads to nothing.
import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { decode, unreadable } from "../source/decode";
import { SourceFile, type Unreadable } from "../source/file";
import type { FileKind, FileQuestions } from "../source/files";
import { DEFAULT_MAX_SIZE, tooLarge } from "../source/limits";
import { UsageError } from "../source/usage-error";
import { sha256 } from "./digest";

const CHUNK_BYTES = 65_536;

const READ_ERRORS = new Map([
  ["ENOENT", ["there is no such file", "Check the path."]],
  ["ENOTDIR", ["there is no such file", "Check the path."]],
  ["EACCES", ["the file may not be read", "Give this user permission to read it."]],
  ["ELOOP", ["the path is a loop of symbolic links", "Point the link at a real file."]],
]);

/** A file may become a FIFO after its `stat`. Without O_NONBLOCK, opening that would wait for a writer. */
const FOR_READING = constants.O_RDONLY | constants.O_NONBLOCK;

function withOpenFile<T>(path: string, work: (descriptor: number) => T): T {
  const descriptor = openSync(path, FOR_READING);
  try {
    return work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function failure(path: string, name: string, code: string): Unreadable {
  const [detail = `the file cannot be read (${code})`, hint = "Check the path."] = READ_ERRORS.get(code) ?? [];
  return unreadable(path, name, detail, hint);
}

/** Only a regular file is opened: to open a serial port may reset the board behind it. */
function read(path: string, name: string, maxSize: number): SourceFile | Unreadable {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return failure(path, name, "ENOENT");
    if (stats.isDirectory())
      return unreadable(path, name, "this is a folder, not a regular file", "Name a file in it.");
    if (!stats.isFile()) {
      const hint = "Name a regular file. `validate -` reads piped text.";
      return unreadable(path, name, "this is a pipe or a device, not a regular file", hint);
    }
    if (stats.size > maxSize) return tooLarge(new SourceFile(path, name, "").top, maxSize);
    return decode(withOpenFile(path, readFileSync), path, name, maxSize);
  } catch (error) {
    return failure(path, name, (error as NodeJS.ErrnoException).code ?? "");
  }
}

function* chunksOf(descriptor: number): Generator<Buffer, undefined> {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk))
    yield chunk.subarray(0, size);
}

export function orNothing<T>(ask: (path: string) => T): (path: string) => T | undefined {
  return (path) => {
    try {
      return ask(path);
    } catch {
      return undefined;
    }
  };
}

const fromBytes = <T>(work: (chunks: Generator<Buffer, undefined>) => T) =>
  orNothing((path) =>
    stat(path)?.isFile() ? withOpenFile(path, (descriptor) => work(chunksOf(descriptor))) : undefined,
  );
const kindOf = (entry: Stats | Dirent): FileKind =>
  entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";
export const stat = orNothing((path) => statSync(path, { throwIfNoEntry: false }));
/** A missing folder is common, and the exception of `readdir` costs more than a question first. */
const inFolder = <T>(list: (folder: string) => T) =>
  orNothing((folder) => (existsSync(folder) ? list(folder) : undefined));
const names = inFolder((folder) => readdirSync(folder).sort());
export const realPath = orNothing((path) => realpathSync.native(path));

export function diskFiles(nameOf: (path: string) => string): FileQuestions {
  return {
    read: (path, { name = nameOf(path), maxSize = DEFAULT_MAX_SIZE } = {}) => read(path, name, maxSize),
    readStart: fromBytes((chunks) => chunks.next().value?.toString("latin1") ?? ""),
    digest: fromBytes(sha256),
    kind(path) {
      const stats = stat(path);
      return stats && kindOf(stats);
    },
    isExecutable: (path) => ((stat(path)?.mode ?? 0) & 0o111) !== 0,
    realPath,
    list: (folder) => names(folder) ?? [],
    entries: inFolder((folder) =>
      readdirSync(folder, { withFileTypes: true })
        .map((entry) => ({ name: entry.name, kind: entry.isSymbolicLink() ? ("link" as const) : kindOf(entry) }))
        .sort((a, b) => (a.name < b.name ? -1 : 1)),
    ),
  };
}

export function replaceFile(path: string, content: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, content, { flag: "wx", mode: stat(path)?.mode });
    renameSync(draft, path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A draft that was there already is not ours.
    if (code !== "EEXIST") orNothing(unlinkSync)(draft);
    throw new UsageError(`cannot write ${path} (${code})`);
  }
}
