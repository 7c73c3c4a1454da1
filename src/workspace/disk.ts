import { closeSync, constants, fstatSync, openSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { SourceFile, Unreadable } from "../source/file";
import { destinationOf, type FileKind, type Files, isInside, wayTo, withSlashes } from "../source/files";
import { DEFAULT_MAX_SIZE, tooLarge } from "../source/limits";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

const OBSTACLES = new Map([
  ["ENOENT", ["there is no such file", "Check the path."]],
  ["ENOTDIR", ["there is no such file", "Check the path."]],
  ["EACCES", ["the file may not be read", "Give this user permission to read it."]],
  ["ELOOP", ["the path is a loop of symbolic links", "Point the link at a real file."]],
]);

function unreadable(path: string, name: string, detail: string, hint: string): Unreadable {
  return new Unreadable(new SourceFile(path, name, "").top, detail, hint);
}

export function decode(
  bytes: Uint8Array | string,
  path: string,
  name: string,
  maxSize = DEFAULT_MAX_SIZE,
): SourceFile | Unreadable {
  if (Buffer.byteLength(bytes) > maxSize) return tooLarge(new SourceFile(path, name, "").top, maxSize);
  try {
    return new SourceFile(path, name, typeof bytes === "string" ? bytes : utf8.decode(bytes));
  } catch {
    return unreadable(path, name, "the file is not UTF-8 text", "Save it as UTF-8.");
  }
}

function read(path: string, name: string, maxSize: number): SourceFile | Unreadable {
  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a FIFO would wait for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) {
      const detail = `this is ${stats.isDirectory() ? "a folder" : "a pipe or a device"}, not a regular file`;
      return unreadable(
        path,
        name,
        detail,
        stats.isDirectory() ? "Name a file in it." : "Name a regular file. `validate -` reads piped text.",
      );
    }
    if (stats.size > maxSize) return tooLarge(new SourceFile(path, name, "").top, maxSize);
    return decode(readFileSync(descriptor), path, name, maxSize);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    const [detail = `the file cannot be read (${code})`, hint = "Check the path."] = OBSTACLES.get(code) ?? [];
    return unreadable(path, name, detail, hint);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A path that cannot be followed, for whatever reason, leads to nothing. */
function remembered<T>(ask: (path: string) => T): (path: string) => T | undefined {
  const answers = new Map<string, T | undefined>();
  return (path) => {
    if (answers.has(path)) return answers.get(path);
    try {
      answers.set(path, ask(path));
    } catch {
      answers.set(path, undefined);
    }
    return answers.get(path);
  };
}

/** The disk as one validation sees it: each question is asked once, so proving a fix costs no further reads. */
export function diskFiles(cwd: string): Files {
  const texts = new Map<string, SourceFile | Unreadable>();
  const nameOf = (path: string): string => withSlashes(isInside(cwd, path) ? wayTo(cwd, path) || "." : path);
  const list = remembered((folder) => readdirSync(folder).sort());
  return {
    nameOf,
    read(path, { name, maxSize = DEFAULT_MAX_SIZE } = {}) {
      const key = `${maxSize} ${name} ${path}`;
      const file = texts.get(key) ?? read(path, name ?? nameOf(path), maxSize);
      texts.set(key, file);
      return file;
    },
    kind: remembered((path): FileKind | undefined => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats && (stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other");
    }),
    realPath: remembered((path) => realpathSync.native(path)),
    list: (folder) => list(folder) ?? [],
  };
}

/** Whether a path, which need not exist, ends inside `folder` once its links are followed. */
export function leadsInside(folder: string, path: string, files: Files): boolean {
  const real = destinationOf(path, files);
  return real !== undefined && isInside(files.realPath(folder) ?? folder, real);
}

/** A disk on which nothing exists outside `folder`, whatever links or `..` lead there. */
export function confined(files: Files, folder: string): Files {
  const allows = (path: string): boolean => leadsInside(folder, path, files);
  return {
    nameOf: files.nameOf,
    read: (path, options) =>
      allows(path)
        ? files.read(path, options)
        : unreadable(
            path,
            options?.name ?? files.nameOf(path),
            "the path leads outside the root",
            "Name a file inside the root.",
          ),
    kind: (path) => (allows(path) ? files.kind(path) : undefined),
    realPath: (path) => (allows(path) ? files.realPath(path) : undefined),
    list: (path) => (allows(path) ? files.list(path) : []),
  };
}
