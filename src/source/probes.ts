// The questions that `preflight` may ask of the machine, beside those about files. A string in place of an answer
// says why there is none, as a clause such as "gave no answer in 4 seconds".

/** How to start one Python. */
export interface PythonCommand {
  readonly path: string;
  /** The `PYTHON…` variables that decide where it finds its own library and the user's packages. */
  readonly variables: Readonly<Record<string, string>>;
}

/** A top-level module, and the folders that a node has before and after the interpreter's own search path. */
export interface ModuleQuestion {
  readonly name: string;
  /** The dotted names under it that are imported. They count only in a namespace package, which has no code to define them. */
  readonly inner: readonly string[];
  readonly before: readonly string[];
  readonly after: readonly string[];
}

export type ModuleAnswer =
  /** `name` is dotted where a namespace package lacks that part. */
  | { readonly is: "missing"; readonly name: string }
  /** `origin` is a file, and null for a built-in module or a namespace package. */
  | { readonly is: "found"; readonly origin: string | null }
  /** Code that runs when Python starts may provide it. We do not run that code. */
  | { readonly is: "unknown"; readonly hook: string };

export type CompileAnswer =
  | { readonly is: "valid" | "unknown" }
  | { readonly is: "invalid"; readonly message: string; readonly line: number; readonly column: number };

export interface PythonQuestions {
  readonly modules: readonly ModuleQuestion[];
  readonly sources: readonly string[];
}

export interface PythonFacts {
  /** Such as `3.12.1`. */
  readonly version: string;
  readonly executable: string;
  readonly prefix: string;
  readonly searchPath: readonly string[];
  /** The system's package manager owns it, so pip refuses to install there (PEP 668). */
  readonly isExternallyManaged: boolean;
  readonly hasPip: boolean;
  readonly hasEnsurepip: boolean;
}

/** The lists are in the order of the questions. */
export interface PythonAnswers {
  readonly facts: PythonFacts;
  readonly modules: readonly ModuleAnswer[];
  readonly sources: readonly CompileAnswer[];
}

export const IS_PYTHON_2 = "is Python 2";

export interface DeviceAccess {
  readonly mayReadAndWrite: boolean;
  /** A name, or a number where the group has none. */
  readonly group: string;
  readonly groupMayReadAndWrite: boolean;
}

export interface Probes {
  /** What `dora --version` calls its version. */
  doraVersion(dora: string): { readonly version: string } | string;
  /** What `uv python find` answers in a folder. The path is null when uv says that it has none. */
  uvPython(uv: string, folder: string): { readonly path: string | null } | string;
  python(command: PythonCommand, questions: PythonQuestions): PythonAnswers | string;
  /** It never opens the device. Nothing, when there is none. */
  device(path: string): DeviceAccess | undefined;
}
