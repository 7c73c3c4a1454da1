// The commands other than `validate`. Their code is loaded only when one of them runs.
import { type Command, Option } from "commander";
import type { DrawFlags } from "./draw";
import {
  allowUnprovenFlag,
  dialectFlag,
  type Flags,
  optionsFrom,
  stdinFilenameFlag,
  withCampaignFlags,
  withJson,
  withRoot,
  withVerdictFlags,
} from "./flags";

const actions = () => import("./actions");

export function addGraph(program: Command): void {
  const command = program
    .command("graph")
    .description("draw a graph, with its findings on it")
    .argument("<file>", "a dataflow or a campaign, or - for stdin")
    .addOption(
      new Option("--format <format>", "the kind of picture (default: by the extension of -o, else svg)").choices([
        "svg",
        "html",
        "mermaid",
        "dot",
      ]),
    )
    .option("-o, --output <file>", "write the picture here, not to stdout")
    .option("--clocks", "show the clock wiring, which is otherwise shown only where it is at fault")
    .addOption(stdinFilenameFlag())
    .addOption(dialectFlag());
  withVerdictFlags(command)
    .addOption(allowUnprovenFlag())
    .action(async (file: string, flags: DrawFlags) => (await import("./draw")).draw(file, optionsFrom(flags), flags));
}

export function addExplain(program: Command): void {
  const command = program.command("explain").description("explain a rule, or list them all");
  withJson(command)
    .argument("[code]", "such as ORACLE_LEAK or CR012")
    .action(async (code: string | undefined, flags: Flags) => (await actions()).explainRule(code, flags));
}

export function addFixtureCommands(program: Command): void {
  const fixtures = program
    .command("validate-fixtures")
    .description("replay a folder of campaigns against the verdicts that they declare")
    .argument("[dir]", "the folder")
    .option("--input <dir>", "the same as the positional folder");
  withCampaignFlags(withRoot(withJson(fixtures))).action(
    async (folder: string | undefined, flags: Flags & { input?: string }) =>
      (await actions()).replayFixtures(flags.input ?? folder, flags),
  );
  withJson(program.command("demo").description("replay the fixtures that the package ships"))
    .option("--audit", "also require a fixture and sound examples for each rule")
    .action(async (flags: Flags & { audit?: boolean }) => (await actions()).demo(flags));
}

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
