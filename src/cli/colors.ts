import { fstatSync } from "node:fs";
import { createColors } from "picocolors";
import type { Colors } from "picocolors/types";

export function stdoutColors(): Colors {
  const isTerminal = fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true;
  return createColors(isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}
