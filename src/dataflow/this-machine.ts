// What `preflight` may ask of the machine that would launch a graph. `validate` never has this.
import type { CompileAnswer, ModuleAnswer, ModuleQuestion, Probes, PythonCommand, PythonFacts } from "../source/probes";

export interface FoundDora {
  readonly path: string;
  /** As it printed it. */
  readonly version?: string;
  /** Why there is no version. */
  readonly problem?: string;
}

/**
 * One Python. A question is only noted, and gives a function for its answer. The first call of any such function
 * starts the interpreter, once, for all that was noted by then.
 */
export interface PythonSession {
  readonly path: string;
  /** Or why the interpreter did not answer. */
  facts(): PythonFacts | string;
  findModule(question: ModuleQuestion): () => ModuleAnswer | undefined;
  compile(source: string): () => CompileAnswer | undefined;
}

export interface ThisMachine extends Pick<Probes, "uvPython" | "device"> {
  /** dora will be started with `--uv`. */
  readonly usesUv: boolean;
  /** What `--python` names, in place of the shell's Python. */
  readonly namedPython: { readonly name: string; readonly path: string | undefined } | undefined;
  readonly dora: FoundDora | undefined;
  /** The file that a command on PATH runs, for a process that starts in `folder`. */
  findCommand(name: string, folder: string): string | undefined;
  python(command: PythonCommand): PythonSession;
  /** The versions of those distributions that are installed in these folders. */
  versionsIn(folders: readonly string[], names: readonly string[]): ReadonlyMap<string, string>;
  /** The `site-packages` of the environment that a program lies in, from the layout alone. */
  siteFoldersBeside(program: string): readonly string[];
}
