import type { Command } from "commander";
import { allowUnprovenFlag, dialectFlag, type Flags, withJson, withVerdictFlags } from "./flags";

export function addDescribe(program: Command): void {
  const command = program
    .command("describe")
    .description("show a graph as it was resolved, for a person or a launcher")
    .argument("<file>", "a dataflow or a campaign")
    .addOption(dialectFlag());
  withVerdictFlags(withJson(command))
    .addOption(allowUnprovenFlag())
    .action(async (file: string, flags: Flags) => (await import("./describe")).describe(file, flags));
}
