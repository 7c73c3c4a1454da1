import { type Command, Option } from "commander";
import { UsageError } from "../source/usage-error";
import type { Usage } from "../workspace/workspace";
import { allowUnprovenFlag, dialectFlag, type Flags, stdinFilenameFlag, withJson, withVerdictFlags } from "./flags";
import { cachingWorkspaceFor } from "./host";
import { PRINTERS } from "./printers";
import { type RunFlags, run } from "./run";
import type { TextFlags } from "./text-printer";

export interface ValidateFlags extends Flags, RunFlags, TextFlags {
  uv?: boolean;
  format: keyof typeof PRINTERS;
}

export function validateCommand(program: Command, name = "validate"): Command {
  const command = program
    .command(name)
    .argument("[paths...]", "files, folders, or - for stdin (default: the current folder)")
    .addOption(
      new Option("--input <path>", "the same as a positional path")
        .argParser((path, earlier: string[]) => [...earlier, path])
        .default([], "none"),
    )
    .addOption(stdinFilenameFlag())
    .option("--changed-since <ref>", "report only the graphs that a change since this git commit can affect");
  return withJson(command);
}

export function withDataflowActions(command: Command): Command {
  const writing = new Option("--write-turn-plan", "replace the turn plan of a graph that has no other error");
  return withVerdictFlags(command).addOption(allowUnprovenFlag()).addOption(writing.helpGroup("Dataflows:"));
}

function addCheck(command: Command, usageFor: (flags: ValidateFlags) => Usage): void {
  command
    .addOption(
      new Option("--format <format>", "how to print the reports").choices(Object.keys(PRINTERS)).default("text"),
    )
    .option("--quiet", "the text report shows errors only")
    .option("--verbose", "the text report lists what it otherwise sums up, such as what was not checked")
    .addOption(dialectFlag());
  withDataflowActions(command).action(async (paths: string[], flags: ValidateFlags) => {
    if (flags.json && command.getOptionValueSource("format") === "cli" && flags.format !== "json") {
      throw new UsageError(`--json contradicts --format ${flags.format}`);
    }
    const workspace = cachingWorkspaceFor(flags, usageFor(flags));
    await run(paths, flags, workspace, await PRINTERS[flags.json ? "json" : flags.format](workspace, flags));
  });
}

export function addValidate(program: Command): void {
  addCheck(validateCommand(program).description("check dataflows and campaigns"), () => ({}));
}

export function addPreflight(program: Command): void {
  const command = validateCommand(program, "preflight")
    .description("validate, and check that each node would start on this machine now")
    .option("--uv", "dora will be started with --uv");
  addCheck(command, ({ uv = false }) => ({ preflight: { uv } }));
}
