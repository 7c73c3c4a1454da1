import type { SourceFile } from "../source/file";
import type { Language } from "./syntax";

/** All the code of one program that the project holds. */
export interface Source {
  readonly language: Language;
  readonly isOperator: boolean;
  /** The function that a Python entry point calls. */
  readonly entry: string | undefined;
  /** Python runs it with `-m`. */
  readonly isModule?: boolean | undefined;
  /** The files that run first. */
  readonly starts: readonly SourceFile[];
  /** The starts, and then all that they import, nearest first. */
  readonly files: readonly SourceFile[];
  /** Those files that other programs may share: Python's imported modules, and Rust's library crates. */
  readonly libraries: readonly SourceFile[];
  /** Python modules by their path without `.py`. A folder with no `__init__.py` has no file. */
  readonly modules: ReadonlyMap<string, SourceFile | undefined>;
  /** The paths that the first name of a Python import stands for. In Rust, the names of the crates that were read. */
  readonly roots: ReadonlyMap<string, readonly string[]>;
  /** The files that belong to it and could not be read. */
  readonly unread: readonly { readonly path: string; readonly reason: string }[];
}
