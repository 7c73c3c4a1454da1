import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { type Inspection, type Opened, openGraph } from "../api/inspection";
import { nodeHost } from "../host/node-host";
import { DEFAULT_MAX_SIZE } from "../source/limits";
import { UsageError } from "../source/usage-error";
import { Workspace } from "../workspace/workspace";
import { tuneEngine } from "./engine";
import { allowUnprovenFlag, dialectFlag, type Flags, optionsFrom, withJson, withVerdictFlags } from "./flags";
import { harnessPrinter, PRINTERS, type Printer } from "./printers";
import { EXIT, explainFailure } from "./terminal";

interface ValidateFlags extends Flags {
  input: string[];
  format: keyof typeof PRINTERS;
  stdinFilename: string;
}

/** A run loads the rules only of the kinds of graph that it meets. */
const INSPECTORS = {
  async campaign(opened: Opened): Promise<Inspection> {
    return (await import("../api/inspect-campaign")).inspectCampaign(opened);
  },
  async dataflow(opened: Opened): Promise<Inspection> {
    const { inspectDataflow, warmUp, withPlanWritten } = await import("../api/inspect-dataflow");
    await tuneEngine(opened.file.text);
    await warmUp(opened.workspace, opened.project);
    return withPlanWritten(inspectDataflow(opened));
  },
};

/** Stops just past the limit, so that an endless pipe is refused like a large file. */
async function readStdin(maxSize: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxSize) break;
  }
  return Buffer.concat(chunks);
}

async function graphsAt(path: string, { cwd, options, host }: Workspace): Promise<string[]> {
  if (path === "-" || path === "" || host.kind(resolve(cwd, path)) !== "folder") return [path];
  const graphs = (await import("../workspace/discovery")).graphsIn(path, options.dialect, host);
  if (graphs.length > 0) return graphs;
  throw new UsageError(`found no ${options.dialect ?? "dataflow or campaign"} in the folder ${path}`);
}

async function validate(paths: string[], flags: ValidateFlags, workspace: Workspace, printer: Printer): Promise<void> {
  if (paths.filter((path) => path === "-").length > 1) throw new UsageError("`-` can be read only once");
  const statuses = new Set<number>([EXIT.ok]);
  const attempt = async (work: () => Promise<void>): Promise<void> =>
    work().catch((error: unknown) => void statuses.add(explainFailure(error)));
  const judge = async (graph: string): Promise<void> => {
    const piped = graph === "-" ? await readStdin(flags.maxSize ?? DEFAULT_MAX_SIZE) : undefined;
    const opened = openGraph(workspace, piped ? flags.stdinFilename : graph, piped);
    const inspection = await INSPECTORS[opened.dialect](opened);
    statuses.add(inspection.report.ok ? EXIT.ok : EXIT.notOk);
    await printer.add(inspection);
  };
  // A config in force for every graph is checked once, before any output.
  workspace.project();
  for (const path of paths) {
    await attempt(async () => {
      for (const graph of await graphsAt(path, workspace)) await attempt(() => judge(graph));
    });
  }
  printer.finish?.();
  // All output is written, and an orderly end would only free memory.
  process.exit(Math.max(...statuses));
}

function validateCommand(program: Command): Command {
  const command = program
    .command("validate")
    .argument("[paths...]", "files, folders, or - for stdin (default: the current folder)")
    .addOption(
      new Option("--input <path>", "the same as a positional path")
        .argParser((path, earlier: string[]) => [...earlier, path])
        .default([], "none"),
    )
    .option("--stdin-filename <path>", "where the text on stdin would be saved", "<stdin>");
  return withJson(command);
}

function withDataflowActions(command: Command): Command {
  const writing = new Option("--write-turn-plan", "replace the turn plan of a graph that has no other error");
  return withVerdictFlags(command).addOption(allowUnprovenFlag()).addOption(writing.helpGroup("Dataflows:"));
}

/** commander keeps `--input` apart from the positional paths, but reports come in the order given. */
function pathsFrom(positional: string[], { input }: ValidateFlags): string[] {
  const paths = [...positional, ...input];
  const placeOf = (path: string): number =>
    process.argv.findIndex((word, index) => index > 2 && (word === path || word === `--input=${path}`));
  if (paths.length === 0) return ["."];
  return positional.length > 0 && input.length > 0 ? paths.sort((a, b) => placeOf(a) - placeOf(b)) : paths;
}

export function addValidate(program: Command): void {
  const command = validateCommand(program)
    .description("check dataflows and campaigns")
    .addOption(
      new Option("--format <format>", "how to print the reports").choices(Object.keys(PRINTERS)).default("text"),
    )
    .addOption(dialectFlag());
  withDataflowActions(command).action(async (paths: string[], flags: ValidateFlags) => {
    if (flags.json && command.getOptionValueSource("format") === "cli" && flags.format !== "json") {
      throw new UsageError(`--json contradicts --format ${flags.format}`);
    }
    const printer = await PRINTERS[flags.json ? "json" : flags.format]();
    await validate(
      pathsFrom(paths, flags),
      flags,
      new Workspace(nodeHost(), optionsFrom(flags), { singleRun: true }),
      printer,
    );
  });
}

export function addHarnessValidate(program: Command): void {
  const command = validateCommand(program).description("check dataflows against a registry, and print JSON");
  // Accepted, so that a command line for `graphvet` works here too. They change nothing.
  for (const flag of ["--format <format>", "--dialect <kind>"]) command.addOption(new Option(flag).hideHelp());
  withDataflowActions(command).action(async (paths: string[], flags: ValidateFlags) => {
    if (flags.registry === false)
      throw new UsageError("harness always needs a registry; `graphvet validate` has --no-registry");
    const workspace = new Workspace(
      nodeHost(),
      { ...optionsFrom(flags), dialect: "dataflow" },
      { singleRun: true, gate: true },
    );
    await validate(pathsFrom(paths, flags), flags, workspace, harnessPrinter);
  });
}
