import { fstatSync } from "node:fs";
import { type Colors, createColors } from "../report/colors";

export function stdoutColors(): Colors {
  const isTerminal = fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true;
  return createColors(isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}
