// Runs a program that may hang, crash or print without end.
import type { SpawnSyncOptionsWithStringEncoding } from "node:child_process";
import { childProcess } from "../child-process";

const TIME_LIMIT_MS = 4000;
/** Once this many programs have hung, the others get less time, so that many broken environments do not add up. */
const PATIENT_RUNS = 2;
const SHORT_TIME_LIMIT_MS = 1000;
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;

export interface Run {
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly cwd: string;
  readonly input?: string;
}

/** A program that ended by itself, or why it did not. */
export type Outcome = { readonly status: number; readonly output: string } | string;

/** The program may be a script, whose children outlive it. */
function killGroup(pid: number): void {
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // They have all ended.
  }
}

export function programRunner(): (program: string, run: Run) => Outcome {
  let hangs = 0;
  return (program, { args, ...rest }) => {
    const timeout = hangs < PATIENT_RUNS ? TIME_LIMIT_MS : SHORT_TIME_LIMIT_MS;
    const detached = process.platform !== "win32";
    const options: SpawnSyncOptionsWithStringEncoding & { detached: boolean } = {
      ...rest,
      encoding: "utf8",
      stdio: ["pipe", "pipe", "ignore"],
      maxBuffer: MAX_OUTPUT_BYTES,
      killSignal: "SIGKILL",
      timeout,
      detached,
    };
    const { error, pid, signal, status, stdout } = childProcess().spawnSync(program, args, options);
    const code = (error as NodeJS.ErrnoException | undefined)?.code;
    if (detached && pid > 0) killGroup(pid);
    if (code === "ETIMEDOUT") hangs += 1;
    if (code === "ENOBUFS") return "printed far too much";
    if (status !== null) return { status, output: stdout ?? "" };
    if (code === "ETIMEDOUT") return `gave no answer in ${timeout / 1000} s`;
    return signal ? `crashed (${signal})` : `did not start (${code})`;
  };
}
