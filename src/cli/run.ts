// One run of `validate`: from the paths of the command line to an exit status.
import { resolve } from "node:path";
import type { ChangedFiles } from "../api/affected";
import { type Inspection, type Opened, openGraph } from "../api/inspection";
import type { SharedModules } from "../api/shared-modules";
import { unreadable } from "../source/decode";
import { UsageError } from "../source/usage-error";
import type { Found } from "../workspace/discovery";
import type { Workspace } from "../workspace/workspace";
import { tuneForGraphs } from "./engine";
import type { Printer } from "./printer";
import { readStdin } from "./stdin";
import { EXIT, explainFailure } from "./terminal";

export interface RunFlags {
  input: string[];
  stdinFilename: string;
  changedSince?: string;
}

interface Target extends Found {
  readonly piped?: Buffer;
  /** With this, the graph is reported only when these changes can affect it. */
  readonly changed?: ChangedFiles | undefined;
}

async function targetsAt(path: string, workspace: Workspace, changed: ChangedFiles | undefined): Promise<Target[]> {
  const { cwd, options, host } = workspace;
  if (path === "" || host.kind(resolve(cwd, path)) !== "folder") return [{ name: path, changed }];
  const { found, hasExcluded } = (await import("../workspace/discovery")).scanFolder(path, workspace);
  if (found.length > 0 || changed?.mayHaveLostGraph(path))
    return found.map((each) => (each.unread ? each : { ...each, changed }));
  const excluded = hasExcluded ? ", outside of what the config's `exclude` skips; a file that is named is checked" : "";
  throw new UsageError(`found no ${options.dialect ?? "graph"} in the folder ${path}${excluded}`);
}

function open({ name, piped, unread }: Target, workspace: Workspace): Opened {
  const opened = openGraph(workspace, name, unread ? "" : piped);
  return unread ? { ...opened, content: unreadable(opened.file.path, name, unread.detail, unread.hint) } : opened;
}

function* openAll(targets: readonly Target[], workspace: Workspace): Iterable<Opened> {
  for (const target of targets) {
    try {
      yield open(target, workspace);
    } catch (error) {
      // It is reported when its own turn comes.
      if (!(error instanceof UsageError)) throw error;
    }
  }
}

/** A run loads the rules only of the kinds of graph that it meets. */
const campaigns = () => import("../api/inspect-campaign");
const dataflows = () => import("../api/inspect-dataflow");

async function inspect(opened: Opened, shared: SharedModules | undefined, graphCount: number): Promise<Inspection> {
  if (opened.dialect === "campaign") return (await campaigns()).inspectCampaign(opened);
  const { inspectDataflow, warmUp } = await dataflows();
  await warmUp(opened.workspace, opened.project);
  tuneForGraphs(graphCount, opened.file.text);
  if (opened.workspace.usage.preflight) return (await import("../api/preflight")).inspectHere(opened, shared);
  return inspectDataflow(opened, shared);
}

/** commander keeps `--input` apart from the positional paths, but reports come in the order given. */
function pathsFrom(positional: string[], { input }: RunFlags): string[] {
  const paths = [...positional, ...input];
  const placeOf = (path: string): number =>
    process.argv.findIndex((word, index) => index > 2 && (word === path || word === `--input=${path}`));
  if (positional.length > 0 && input.length > 0) paths.sort((a, b) => placeOf(a) - placeOf(b));
  return paths.length > 0 ? paths : ["."];
}

export async function run(
  positional: string[],
  flags: RunFlags,
  workspace: Workspace,
  printer: Printer,
): Promise<never> {
  const paths = pathsFrom(positional, flags);
  if (paths.filter((path) => path === "-").length > 1) throw new UsageError("`-` can be read only once");
  // A config in force for every graph is checked once, before any output.
  workspace.project();
  const { changedSince, stdinFilename } = flags;
  const changedAt =
    changedSince === undefined
      ? undefined
      : (await import("../api/affected")).changedFilesFinder(changedSince, workspace);
  const changes = paths.map((path) => changedAt?.(path));

  const failures = new Set<string>();
  const attempt = (work: () => Promise<void>): Promise<void> =>
    work().catch((error: unknown) => explainFailure(error, failures));
  const targets: Target[] = [];
  for (const [index, path] of paths.entries()) {
    await attempt(async () => {
      if (path === "-") targets.push({ name: stdinFilename, piped: await readStdin(workspace.options.maxSize) });
      else for (const target of await targetsAt(path, workspace, changes[index])) targets.push(target);
    });
  }

  const preflight = workspace.usage.preflight && (await import("../api/preflight"));
  if (preflight && targets.length > 1) await attempt(async () => preflight.askAhead(openAll(targets, workspace)));

  let shared: SharedModules | undefined;
  let [isOk, unaffected] = [true, 0];
  for (const target of targets) {
    await attempt(async () => {
      const opened = open(target, workspace);
      if (opened.dialect === "dataflow" && targets.length > 1)
        shared ??= new (await import("../api/shared-modules")).SharedModules(() => openAll(targets, workspace));
      const judged = await inspect(opened, shared, targets.length);
      if (target.changed && !target.changed.affects(judged)) {
        unaffected += 1;
        return;
      }
      const planned = judged.examined.flow ? (await dataflows()).withPlanWritten(judged) : judged;
      const inspection = preflight?.withMachine(planned) ?? planned;
      isOk &&= inspection.report.ok;
      await printer.add(inspection, shared);
    });
  }
  await printer.finish?.({ failures: [...failures], unaffected });
  // All output is written by now, and an orderly end would only free memory.
  process.exit(failures.size > 0 ? EXIT.misuse : isOk ? EXIT.ok : EXIT.notOk);
}
