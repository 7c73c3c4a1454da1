// The commands other than `validate`. Their code is loaded only when one of them runs.
import { type Command, Option } from "commander";
import type { RegistryQuery } from "../api/reports";
import type { DrawFlags } from "./draw";
import {
  allowUnprovenFlag,
  dialectFlag,
  doraFlag,
  type Flags,
  optionsFrom,
  stdinFilenameFlag,
  withCampaignFlags,
  withJson,
  withPython,
  withRoot,
  withVerdictFlags,
} from "./flags";
import { hostAt } from "./host";

const actions = () => import("./actions");
const registryActions = () => import("./registry-actions");

export function addDescribe(program: Command): void {
  const command = program
    .command("describe")
    .description("show a graph as it was resolved, for a person or a launcher")
    .argument("<file>", "a dataflow or a campaign")
    .addOption(dialectFlag());
  withVerdictFlags(withJson(command))
    .addOption(allowUnprovenFlag())
    .action(async (file: string, flags: Flags) => (await actions()).describe(file, flags));
}

export function addGraph(program: Command): void {
  const format = new Option("--format <format>", "the kind of picture (default: by the extension of -o, else svg)");
  const command = program
    .command("graph")
    .description("draw a graph, with its findings on it")
    .argument("<file>", "a dataflow or a campaign, or - for stdin")
    .addOption(format.choices(["svg", "html", "mermaid", "dot"]))
    .option("-o, --output <file>", "write the picture here, not to stdout")
    .option("--clocks", "show the clock wiring, which is otherwise shown only where it is at fault")
    .addOption(stdinFilenameFlag())
    .addOption(dialectFlag());
  withVerdictFlags(command)
    .addOption(allowUnprovenFlag())
    .action(async (file: string, flags: DrawFlags) => (await import("./draw")).draw(file, flags));
}

export function addExplain(program: Command): void {
  const command = program.command("explain").description("explain a rule, or list them all");
  withJson(command)
    .argument("[code]", "such as ORACLE_LEAK or CR012")
    .action(async (code: string | undefined, flags: Flags) => (await actions()).explainRule(code, flags));
}

export function addRegistry(program: Command): void {
  const registry = program
    .command("registry")
    .description("start, check, search or lock the registry of node manifests");
  const init = registry
    .command("init")
    .description("write a manifest for each node of some working graphs that has none")
    .argument("<graphs...>", "dataflows, or folders of them");
  withRoot(withJson(init))
    .addOption(doraFlag())
    .action(async (graphs: string[], flags: Flags) => (await registryActions()).init(graphs, flags));
  const lint = registry.command("lint").description("check every manifest and the vocabulary");
  withRoot(withJson(lint)).action(async (flags: Flags) => (await registryActions()).lint(flags));
  const search = registry
    .command("search")
    .description("list the vetted nodes, with their ports")
    .option("--provides <capability>", "only nodes that provide this")
    .option("--id <id>", "only the node with this id")
    .option("--embodiment <name>", "only nodes that support this robot")
    .option("--installed", "only nodes that can launch here");
  withPython(withRoot(withJson(search))).action(async (flags: Flags & RegistryQuery) =>
    (await registryActions()).search(flags),
  );
  const lock = registry.command("lock").description("record the vetted files, so that a later change fails validation");
  withRoot(withJson(lock)).action(async (flags: Flags) => (await registryActions()).lock(flags));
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
    .action(async (flags: Flags) => (await import("../lsp/server")).serve(optionsFrom(flags), hostAt));
  const mcp = program.command("mcp").description("serve agents over stdio (Model Context Protocol)");
  withVerdictFlags(mcp).action(async (flags: Flags) =>
    (await import("../mcp/server")).serve(optionsFrom(flags), hostAt),
  );
}
