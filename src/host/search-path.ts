// Asks an interpreter where it looks for packages, without running any code that is installed there.
import { childProcess } from "./child-process";

const TIME_LIMIT_MS = 1500;
/** A server asks again after this long, in case the environment was made anew or repaired. */
const KEEP_MS = 30_000;
const MARKER = "search path:";

/** Lets `site` work out the search path, with the parts that would run `.pth` lines and customize modules cut out. */
const PROBE = `import sys
if sys.path[0] == "": del sys.path[0]
import site
site.addpackage = site.execsitecustomize = site.execusercustomize = lambda *ignored: None
site.main()
sys.stdout.buffer.write("\\0".join(["${MARKER}"] + sys.path).encode("utf-8", "surrogateescape"))`;

/** The search path, or why there is none. */
type Answer = string[] | string;

const ARGUMENTS = ["-S", "-B", "-c", PROBE];
const USER_SITE = ["PYTHONNOUSERSITE", "PYTHONUSERBASE"];

/**
 * The variables for an interpreter that must import none of the user's code while it starts. `PYTHONPATH` and
 * `PYTHONWARNINGS` could make it do so, and from 3.13 `-c` imports `linecache` from the working directory.
 */
export function isolatedVariables(kept: readonly string[] = []): NodeJS.ProcessEnv {
  const harmless = Object.entries(process.env).filter(([name]) => !name.startsWith("PYTHON") || kept.includes(name));
  return { ...Object.fromEntries(harmless), PYTHONSAFEPATH: "1" };
}

const errorCodeOf = (error: NodeJS.ErrnoException | undefined): string | undefined => error?.code;

function answerIn(output: string, ending: string | number | null): Answer {
  if (ending === "ETIMEDOUT") return `gave no answer in ${TIME_LIMIT_MS} ms`;
  if (ending !== 0) return `failed (${typeof ending === "number" ? "exit status " : ""}${ending})`;
  const [marker, ...folders] = output.split("\0");
  return marker?.endsWith(MARKER) ? folders : "did not answer as Python does";
}

export class SearchPaths {
  readonly #known = new Map<string, { answer: Answer; at: number }>();

  of(interpreter: string): Answer {
    const known = this.#known.get(interpreter);
    if (known && Date.now() - known.at < KEEP_MS) return known.answer;
    const { stdout, error, signal, status } = childProcess().spawnSync(interpreter, ARGUMENTS, {
      env: isolatedVariables(USER_SITE),
      encoding: "utf8",
      timeout: TIME_LIMIT_MS,
      killSignal: "SIGKILL",
      stdio: ["ignore", "pipe", "ignore"],
    });
    return this.#keep(interpreter, answerIn(stdout, errorCodeOf(error) ?? signal ?? status));
  }

  async askAhead(interpreter: string): Promise<void> {
    if (this.#known.has(interpreter)) return;
    const child = childProcess().spawn(interpreter, ARGUMENTS, {
      env: isolatedVariables(USER_SITE),
      stdio: ["ignore", "pipe", "ignore"],
    });
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      output += chunk;
    });
    const ending = await new Promise<string | number | null>((resolve) => {
      // After the caller's own work, so that a slow registry is not taken for a slow interpreter.
      setImmediate(() => setTimeout(resolve, TIME_LIMIT_MS, "ETIMEDOUT").unref());
      child
        .on("error", (error) => resolve(errorCodeOf(error) ?? null))
        .on("close", (status, signal) => resolve(signal ?? status));
    });
    child.kill("SIGKILL");
    child.stdout.destroy();
    this.#keep(interpreter, answerIn(output, ending));
  }

  #keep(interpreter: string, answer: Answer): Answer {
    this.#known.set(interpreter, { answer, at: Date.now() });
    return answer;
  }
}
