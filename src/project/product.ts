import type { Files } from "../source/files";
import type { CodeStart } from "./code-start";
import type { Unknown } from "./unknown";

/** A program or a shared library that a package or a compiler makes. */
export interface Product {
  /** As a dataflow spells it: a library has no `lib` and no extension. */
  readonly name: string;
  readonly isLibrary: boolean;
  readonly tool: "python" | "cargo" | "cmake" | "compiler";
  /** Where the package's own files lie, `dora-node.yml` among them. */
  readonly folder: string;
  /** The name of its package in an index, normalised for Python. */
  readonly packageName?: string | undefined;
  /** For a Python command, whether or not its module is there. */
  readonly entryPoint?: {
    /** `package.module:function` */
    readonly reference: string;
    /** The package file. */
    readonly declaredIn: string;
    readonly sourceFolders: readonly string[];
    /** False where the build may generate, compile or rename modules. */
    readonly isLayoutKnown: boolean;
  };
  start(files: Files): CodeStart | Unknown;
}

/** A package of the project that a build or a wrapper names. */
export interface LocalPackage {
  readonly tool: "python" | "cargo";
  readonly folder: string;
  /** Where uv keeps the lock that it uses for this package. The file need not be there. */
  readonly uvLock?: string;
}

/** A product, with the place where one build puts it. */
export interface Built {
  readonly product: Product;
  /** Spelt as `name` is. None for a command that is only put on the search path. */
  readonly path?: string;
  /** The end of `path`, where the folders before it can be moved: `/debug/NAME`. */
  readonly ending?: string;
  readonly isCommand?: boolean;
}
