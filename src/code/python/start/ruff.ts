// Python's syntax errors, from Ruff's parser. The grammar that reads names both misses errors and invents them.
import type { Diagnostic } from "@astral-sh/ruff-wasm-nodejs";
import { memoize } from "../../../source/memo";

type Ruff = typeof import("@astral-sh/ruff-wasm-nodejs");

/** Lines and columns count from 1. */
export interface SyntaxProblem {
  readonly message: string;
  readonly start: readonly [line: number, column: number];
  readonly end: readonly [line: number, column: number];
}

/** What Python's compiler refuses and Ruff files under lint rules, such as `return` outside a function. */
const COMPILER_ERRORS = "F404 F406 F407 F622 F701 F702 F704 F706 F707 PLE0115 PLE0117 PLE0118 PLE1142 PLE1700".split(
  " ",
);

/** Before 3.9, `with (a, b):` still compiles, as a tuple. */
const NOT_ALWAYS_ERROR = /^Cannot use parentheses within a `with`/;

const workspaceFor = memoize(
  ({ Workspace, PositionEncoding }: Ruff, minor: number) =>
    new Workspace({ "target-version": `py3${minor}`, lint: { select: COMPILER_ERRORS } }, PositionEncoding.Utf16),
  (ruff, minor) => [ruff, minor],
);

/** WebAssembly that was stopped halfway has a damaged stack, so the next file gets a new instance. */
function unload(ruff: Ruff): void {
  for (const [path, module] of Object.entries(require.cache)) if (module?.exports === ruff) delete require.cache[path];
}

/** The first error of a text in Python 3.`minor`. None too for a text that is nested too deeply to parse. */
export function firstSyntaxError(text: string, minor: number): SyntaxProblem | undefined {
  const ruff = require("@astral-sh/ruff-wasm-nodejs") as Ruff;
  const workspace = workspaceFor(ruff, minor);
  let diagnostics: Diagnostic[];
  try {
    // Python does not heed the comments that silence a linter.
    diagnostics = workspace.check(text.replace(/noqa/gi, "n0qa"));
  } catch {
    unload(ruff);
    return undefined;
  }
  const problems = diagnostics
    .filter(({ message }) => !NOT_ALWAYS_ERROR.test(message))
    .map(
      ({ message, start_location: start, end_location: end }): SyntaxProblem => ({
        message,
        start: [start.row, start.column],
        end: [end.row, end.column],
      }),
    );
  return problems.sort((a, b) => a.start[0] - b.start[0] || a.start[1] - b.start[1])[0];
}
