import type { Files } from "../source/files";
import type { Probes } from "../source/probes";

export interface GitResult {
  readonly ok: boolean;
  readonly output: string;
  /** What git printed on failure, or why it did not start. */
  readonly error: string;
}

/** Makes the host that is seen from a folder. */
export type HostAt = (folder: string) => Host;

/** The one door to the machine. An adapter makes one and passes it in. */
export interface Host extends Files {
  /** A real path. Relative paths start here, and so do the names in reports. */
  readonly cwd: string;
  readonly platform: string;
  variable(name: string): string | undefined;
  /** Where an interpreter looks for packages, or why it did not say. */
  searchPath(interpreter: string): readonly string[] | string;
  /** Asks in the background, so that `searchPath` has its answer ready. */
  prepareSearchPath(interpreter: string): Promise<void>;
  /** What `preflight` asks. Nothing else may call this. */
  probes(): Probes;
  git(folder: string, args: readonly string[]): GitResult;
  /** Replaces or creates a file, with its folders. A reader sees the old content or the new, never a part. */
  write(path: string, content: string): void;
}
