import type { SourceFile, Span } from "../../source/file";
import type { Toml } from "../build-file";

/** A package that a manifest asks for, or that a lock records. */
export interface Dependency {
  /** In Python, normalised: `dora-rs` for `Dora_RS`. */
  readonly name: string;
  readonly source: "index" | "git" | "path";
  /** For a git source that names a tag. */
  readonly tag?: string | undefined;
  readonly file: SourceFile;
  /** Where its reader knows the place. See `placeOfDependency`. */
  readonly at?: Span;
}

export interface Requirement extends Dependency {
  /** In PEP 440 for Python, and in Cargo's syntax for Rust. Empty where any version will do. */
  readonly specifier: string;
  /** Python's environment marker, after the `;`. */
  readonly marker?: string | undefined;
  /** Installed only with an extra or a group. */
  readonly isOptional?: boolean;
}

export interface Locked extends Dependency {
  readonly version: string;
}

/** The tag in a git address, as Cargo, uv and pip write it. A `rev` may be a tag too. */
export function tagIn(address: string): string | undefined {
  return /(?:[?&](?:tag|rev)=|@)(v\d[\w.-]*)(?=$|[#&\s])/.exec(address)?.[1];
}

/** A dependency is written as its range, or as a table. */
export const rangeIn = (value: Toml): string => value.text ?? value.at("version").text ?? "";

export const tagOfTable = (table: Toml): string | undefined =>
  table.at("tag").text ?? tagIn(`@${table.at("rev").text}`);

/** The line that names a dependency, as far as a text search can tell: the TOML parser keeps no positions. */
export function placeOfDependency(dependency: Dependency | Locked): Span {
  const { file, at } = dependency;
  if (at) return at;
  const name = dependency.name.replace(/[^\w]/g, "[-_.]");
  const pattern =
    "version" in dependency
      ? `(?<=name = ")${name}(?="\\s+version = "${dependency.version.replace(/\W/g, ".")}")`
      : `(?<![\\w./-])${name}(?![\\w/-])`;
  for (const { index, 0: word } of file.text.matchAll(new RegExp(pattern, "gi"))) {
    const before = file.text.slice(file.lineStart(file.lineOf(index)), index);
    if (!before.includes("#")) return file.span(index, index + word.length);
  }
  return file.top;
}
