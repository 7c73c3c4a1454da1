// Flags that several commands share. Their names are those of the library's options.

import { type Command, InvalidArgumentError, Option } from "commander";
import { namedDora, VERSION_HINT } from "../dataflow/dora/dora";
import type { Options } from "../workspace/options";

/** commander gives `--no-registry` as `registry: false`. */
export type Flags = Omit<Options, "noRegistry"> & { registry?: boolean; json?: boolean; cache?: boolean };

export function optionsFrom(flags: Flags): Options {
  return { ...flags, noRegistry: flags.registry === false };
}

function size(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([KMG]?)(?:i?B)?$/i.exec(text) ?? [];
  const bytes = Math.floor(Number(amount) * 1024 ** (unit ? "KMG".indexOf(unit.toUpperCase()) + 1 : 0));
  if (bytes >= 1) return bytes;
  throw new InvalidArgumentError("Give a size such as 4096, 500KiB or 64MiB.");
}

function doraVersion(text: string): string {
  if (namedDora(text, "flag")) return text;
  throw new InvalidArgumentError(VERSION_HINT);
}

export function withJson(command: Command): Command {
  return command.option("--json", "print JSON");
}

export function withRoot(command: Command): Command {
  return command
    .option("--root <dir>", "the folder that holds registry/ and graphvet.toml (default: the nearest one)")
    .option("--config <file>", "use this file in place of the root's graphvet.toml");
}

export function withPython(command: Command): Command {
  return command.option("--python <path>", "the interpreter, or its environment, that the nodes are installed in");
}

export function withCampaignFlags(command: Command): Command {
  return command
    .optionsGroup("Campaigns:")
    .option("--provider <name>", "the provider, in place of the file's")
    .option("--workers <n>", "the number of parallel workers, in place of the file's")
    .option("--require-existing-plan", "plan_path must be a file inside the root");
}

/** All that decides a verdict. */
export function withVerdictFlags(command: Command): Command {
  withRoot(command)
    .option("--strict", "make warnings errors")
    .option("--max-size <size>", "the largest graph to read (default: 16MiB)", size)
    .optionsGroup("Dataflows:")
    .option("--no-registry", "leave out the rules that need a registry")
    .option("--embodiment <name>", "the robot that the graph is for (default: what it declares, else franka)")
    .option("--hub-index <dir>", "a catalog folder for `hub:` nodes (default: the cache of dora itself)")
    .option("--no-cache", "read each node's code anew, and keep nothing on disk")
    .option("--dotenv <file>", "variables that the launch will have, beside the present ones")
    .option("--deny-unchecked", "make each node that could not be checked an error")
    .addOption(doraFlag());
  return withCampaignFlags(withPython(command));
}

export const doraFlag = (): Option =>
  new Option(
    "--dora <version>",
    "the dora that judges, such as 0.3.13 or 1 (default: the one that the project uses)",
  ).argParser(doraVersion);

export const dialectFlag = (): Option =>
  new Option("--dialect <kind>", "the kind of graph (default: by extension)").choices(["dataflow", "campaign"]);

export const stdinFilenameFlag = (): Option =>
  new Option("--stdin-filename <path>", "where the text on stdin would be saved").default("<stdin>");

export const allowUnprovenFlag = (): Option =>
  new Option("--allow-unproven", "only warn of a motion node without an evalcard").helpGroup("Dataflows:");
