import { nodeHost } from "../host/node-host";
import { Workspace } from "../workspace/workspace";
import { PRINTERS } from "./printers";
import { runAndExit } from "./run";
import { STDIN_NAME } from "./stdin";
import { EXIT, explainFailure } from "./terminal";

async function validateWithDefaults(paths: string[], format: "json" | "text"): Promise<void> {
  try {
    const workspace = new Workspace(nodeHost(), {}, { singleRun: true });
    await runAndExit(paths, { stdinFilename: STDIN_NAME }, workspace, await PRINTERS[format](workspace, {}));
  } catch (error) {
    explainFailure(error, new Set());
    process.exitCode = EXIT.misuse;
  }
}

/** `validate [--json] [PATH...]` runs in a loop. It needs no parser, and to load one is a tenth of a short run. */
export async function main(name: "graphvet" | "harness"): Promise<void> {
  const [command, ...words] = process.argv.slice(2);
  const paths = words.filter((word) => word !== "--json");
  const isPlain = name === "graphvet" && command === "validate" && !paths.some((word) => word.startsWith("-"));
  if (isPlain) await validateWithDefaults(paths, paths.length < words.length ? "json" : "text");
  else await (await import("./program")).runProgram(name);
}
