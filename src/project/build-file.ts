// Reads the text files of a project, and the TOML that describes a package.
import { quoted } from "../findings/wording";
import { isTable } from "../source/data";
import { type SourceFile, Unreadable } from "../source/file";
import type { Files } from "../source/files";
import { memoize } from "../source/memo";
import { parseToml } from "../source/toml";
import { ifKnown, isUnknown, type Unknown } from "./unknown";

/** One limit for build files and sources, so that a file which is read as both is read once. */
export const MAX_FILE_SIZE = 2 * 2 ** 20;

function unreadable({ at, detail }: Unreadable): Unknown {
  return { reason: `${quoted(at.file.name)} was not read: ${detail}; correct that file` };
}

export const isBinary = memoize(({ text }: SourceFile): boolean => /\0/.test(text));

export function readBuildFile(path: string, files: Files): SourceFile | Unknown {
  const file = files.read(path, { maxSize: MAX_FILE_SIZE });
  if (file instanceof Unreadable) return unreadable(file);
  return isBinary(file) ? { reason: `${quoted(file.name)} is not a text file; correct that file` } : file;
}

/** For a caller that has no use for the reason why a file was not read. */
export function readTextFile(path: string, files: Files): SourceFile | undefined {
  return ifKnown(readBuildFile(path, files));
}

/** A TOML value of any shape. Asking for what it does not hold gives nothing. */
export class Toml {
  constructor(
    readonly value: unknown,
    readonly file: SourceFile,
  ) {}

  get exists(): boolean {
    return this.value !== undefined;
  }

  get text(): string | undefined {
    return typeof this.value === "string" ? this.value : undefined;
  }

  get items(): Toml[] {
    return Array.isArray(this.value) ? this.value.map((item) => new Toml(item, this.file)) : [];
  }

  get texts(): string[] {
    return this.items.flatMap((item) => item.text ?? []);
  }

  get entries(): [string, Toml][] {
    return isTable(this.value) ? Object.keys(this.value).map((key) => [key, this.at(key)]) : [];
  }

  get values(): Toml[] {
    return this.entries.map(([, value]) => value);
  }

  at(...keys: string[]): Toml {
    let { value } = this;
    for (const key of keys) value = isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined;
    return new Toml(value, this.file);
  }
}

export function readToml(path: string, files: Files): Toml | Unknown {
  const file = readBuildFile(path, files);
  return isUnknown(file) ? file : tomlOf(file);
}

export const tomlOf = memoize((file: SourceFile): Toml | Unknown => {
  const table = parseToml(file);
  if (!(table instanceof Unreadable)) return new Toml(table, file);
  // These are limits of our parser, which the build tools do not share.
  if (/losslessly|excessively nested/.test(table.detail)) return unreadable(table);
  const place = { message: table.detail, at: table.at };
  return { ...unreadable(table), lack: { kind: "syntax", word: "", path: file.path, place } };
});
