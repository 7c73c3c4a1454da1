// The entries of lock files. A lock may have megabytes, so only the entries that are asked for are parsed.

import { basename } from "node:path";
import { groupBy } from "../../graph/digraph";
import { ifReadable, type SourceFile } from "../../source/file";
import type { Files } from "../../source/files";
import { memoize } from "../../source/memo";
import { parseToml } from "../../source/toml";
import { Toml } from "../build-file";
import { type Locked, tagIn } from "./dependency";

const MOST_ENTRIES_OF_A_NAME = 16;
const MOST_LOCAL_CRATES = 64;

export function readPackageLock(path: string, files: Files): SourceFile | undefined {
  return files.kind(path) && ifReadable(files.read(path));
}

const NEXT_ENTRY = "\n[[package]]";

/** Cargo, uv, Poetry and PDM all write a `[[package]]` table for each entry, with its name on the next line. */
const headersOf = memoize((lock: SourceFile) =>
  groupBy(lock.text.matchAll(/\[\[package\]\]\s+name ?= ?"([^"\n]*)"/g), ([, name]) => name),
);

const tablesNamed = memoize(
  (name: string, lock: SourceFile): Toml[] =>
    (headersOf(lock).get(name) ?? []).slice(0, MOST_ENTRIES_OF_A_NAME).flatMap(({ index }) => {
      const next = lock.text.indexOf(NEXT_ENTRY, index);
      const parsed = parseToml(lock.withText(lock.text.slice(index, next < 0 ? undefined : next + 1)));
      return new Toml(ifReadable(parsed), lock).at("package").items;
    }),
  (name, lock) => [lock, name],
);

function originOf(entry: Toml): Pick<Locked, "source" | "tag"> {
  const source = entry.at("source");
  if (basename(entry.file.path) === "Cargo.lock" && !source.exists) return { source: "path" };
  const address = source.text?.startsWith("git+") ? source.text : (source.at("git").text ?? entry.at("git").text);
  if (address !== undefined) return { source: "git", tag: tagIn(address) };
  const type = source.at("type").text;
  if (type === "git") return { source: "git", tag: tagIn(`@${source.at("reference").text}`) };
  const isLocal = ["editable", "directory", "virtual"].some((key) => source.at(key).exists) || entry.at("path").exists;
  return { source: isLocal || type === "directory" ? "path" : "index" };
}

function lockedFrom(entry: Toml): Locked {
  const [name = "", version = ""] = [entry.at("name").text, entry.at("version").text];
  return { name, version, file: entry.file, ...originOf(entry) };
}

/** These locks are not TOML. Each pattern gives the version of a package that came from an index. */
const VERSION_PATTERNS: Readonly<Record<string, (name: string) => RegExp>> = {
  "pixi.lock": (name) => new RegExp(`^- pypi: http.*\\r?\\n  name: ${name}\\s+version: '?([\\w.+-]+)`, "gm"),
  "Pipfile.lock": (name) => new RegExp(`"${name}": \\{[^{}]*?"version": "==([\\w.+-]+)"`, "g"),
};

export function lockedVersionsOf(name: string, file: SourceFile): Locked[] {
  const pattern = VERSION_PATTERNS[basename(file.path)]?.(name);
  if (!pattern) return tablesNamed(name, file).map(lockedFrom);
  return Array.from(file.text.matchAll(pattern), ([, version = ""]) => ({ name, version, source: "index", file }));
}

/** A dependency is written as `name`, or where that is ambiguous as `name version` or `name version (source)`. */
function entriesFor(reference: string, lock: SourceFile): Toml[] {
  const [name = "", version, source] = reference.split(" ");
  return tablesNamed(name, lock).filter(
    (entry) =>
      (!version || entry.at("version").text === version) &&
      (!source || entry.at("source").text?.startsWith(source.slice(1, -1))),
  );
}

/** The entries of `wanted` that a local crate uses, itself or through the other `local` crates. */
export function lockedDependenciesOf(local: readonly string[], wanted: readonly string[], lock: SourceFile): Locked[] {
  const references = local
    .slice(0, MOST_LOCAL_CRATES)
    .flatMap((name) => tablesNamed(name, lock).filter((entry) => !entry.at("source").exists))
    .flatMap((entry) => entry.at("dependencies").texts)
    .filter((reference) => wanted.includes(reference.split(" ", 1)[0] ?? ""));
  return [...new Set(references)].flatMap((each) => entriesFor(each, lock)).map(lockedFrom);
}
