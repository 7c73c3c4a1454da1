import { jsonLine } from "../report/printable";
import type { Flags } from "./flags";
import { EXIT, print } from "./terminal";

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
