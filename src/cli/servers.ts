// Each server is a bundle of its own, so that no other command pays for loading it.
import type { Command } from "commander";
import { allowUnprovenFlag, type Flags, optionsFrom, withVerdictFlags } from "./flags";

export function addServers(program: Command): void {
  const lsp = program
    .command("lsp")
    .description("serve editors over stdio (Language Server Protocol)")
    .option("--stdio", "accepted for clients that pass it; there is no other transport")
    .option("--clientProcessId <pid>", "end when this process does");
  withVerdictFlags(lsp)
    .addOption(allowUnprovenFlag())
    .action(async (flags: Flags) => (await import("../lsp/server")).serve(optionsFrom(flags)));
  const mcp = program.command("mcp").description("serve agents over stdio (Model Context Protocol)");
  withVerdictFlags(mcp).action(async (flags: Flags) => (await import("../mcp/server")).serve(optionsFrom(flags)));
}
