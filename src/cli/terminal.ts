import { createColors } from "picocolors";
import type { Colors } from "picocolors/types";
import { inert } from "../report/inert";

export const EXIT = { ok: 0, notOk: 1, misuse: 2 } as const;

/** A reader that has seen enough, such as `head`, is no fault: the exit status still gives the verdict. */
export function ignoreClosedPipes(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  if (stream.listenerCount("error") > 0) return stream;
  return stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.exitCode = EXIT.misuse;
    if (stream === process.stdout) complain(`cannot write the output (${error.code})`);
  });
}

export function print(text: string): void {
  if (text) ignoreClosedPipes(process.stdout).write(text);
}

export function printAside(text: string): void {
  if (text) ignoreClosedPipes(process.stderr).write(text);
}

export function complain(message: string): void {
  printAside(
    message
      .split("\n")
      .map((line) => `graphvet: ${inert(line)}\n`)
      .join(""),
  );
}

export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return createColors(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

/** Says what went wrong, with no stack trace, and gives the exit status for it. */
export function explainFailure(error: unknown): number {
  // By name, because each server is a bundle with its own copy of the class.
  const isUsage = error instanceof Error && error.name === "UsageError";
  complain(isUsage ? error.message : `a fault in graphvet itself, so there is no verdict: ${String(error)}`);
  return EXIT.misuse;
}
