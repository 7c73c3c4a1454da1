// Output goes straight to the descriptors: setting up `process.stdout` takes as long as validating a campaign.

import { fstatSync, writeSync } from "node:fs";
import { type Colors, createColors } from "../report/colors";
import { jsonLine, printable } from "../report/printable";
import { UsageError } from "../source/usage-error";
import type { Flags } from "./flags";

export const EXIT = { ok: 0, notOk: 1, misuse: 2 } as const;

function write(descriptor: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // A full pipe is waited for. A closed one, as after `head`, is no fault: the exit status still gives the verdict.
      if (code === "EAGAIN") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      else if (code === "EPIPE" || code === "ECONNRESET" || descriptor === 2) return;
      else throw new UsageError(`cannot write the output (${code})`);
    }
  }
}

export const print = (text: string): void => write(1, text);
export const printError = (text: string): void => write(2, text);

export function stdoutColors(): Colors {
  const isTerminal = fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true;
  return createColors(isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

/** Prints a command's one report, and sets its exit status. */
export function conclude<Result>(
  report: Result,
  isOk: boolean,
  { json }: Flags,
  asText: (report: Result) => string,
): void {
  print(json ? jsonLine(report) : asText(report));
  process.exitCode = isOk ? EXIT.ok : EXIT.notOk;
}

/** Says what went wrong, with no stack trace, and adds it to `said`. Many graphs may fail on one bad config. */
export function explainFailure(error: unknown, said: Set<string>): void {
  const message =
    error instanceof UsageError
      ? error.message
      : `a fault in graphvet itself, so there is no verdict: ${String(error)}`;
  if (said.has(message)) return;
  said.add(message);
  for (const line of message.split("\n")) printError(`graphvet: ${printable(line)}\n`);
}
