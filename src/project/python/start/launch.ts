import type { CodeStart } from "../../code-start";

/** How Python is told to run a program. Every folder is absolute. */
export interface PythonLaunch {
  readonly how: "script" | "module" | "entry point" | "operator";
  /** None where the module to run was not found. */
  readonly start: CodeStart | undefined;
  /** The dotted name that `-m` or the entry point gives. */
  readonly module?: string | undefined;
  /** The function that the entry point calls. */
  readonly function?: string | undefined;
  /** The import roots ahead of the standard library: the script's folder or the working folder, and PYTHONPATH. */
  readonly searchPath: readonly string[];
  /** The import roots after it: the source folders that the build installs, and an operator's own folder. */
  readonly installed: readonly string[];
}
