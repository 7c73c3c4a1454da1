import { readFileSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { diagramOf } from "../api/diagram";
import { inspect } from "../api/inspect";
import type { Inspection } from "../api/inspection";
import { quoted } from "../findings/wording";
import type { Diagram } from "../graph/diagram";
import { pathsIn } from "../host/recorder";
import { findingLines } from "../report/lines";
import { toDot } from "../report/picture/dot";
import { toHtml } from "../report/picture/html";
import { toMermaid } from "../report/picture/mermaid";
import { toSvg } from "../report/picture/svg";
import { destinationOf, under } from "../source/files";
import { UsageError } from "../source/usage-error";
import type { Flags } from "./flags";
import { cachingWorkspaceFor } from "./host";
import { readStdin } from "./stdin";
import { EXIT, print, printError } from "./terminal";

const pageFile = (name: string): string => readFileSync(join(__dirname, "page", name), "utf8");

const PAINTERS = {
  svg: toSvg,
  html: (_: Diagram, inspection: Inspection, showsClocks: boolean) =>
    toHtml(inspection, showsClocks, { script: pageFile("page.js"), style: pageFile("page.css") }),
  mermaid: toMermaid,
  dot: toDot,
};
type Format = keyof typeof PAINTERS;

export interface DrawFlags extends Flags {
  format?: Format;
  output?: string;
  clocks?: boolean;
  stdinFilename: string;
}

const FORMAT_BY_EXTENSION = new Map<string, Format>([
  ["", "svg"],
  [".svg", "svg"],
  [".html", "html"],
  [".htm", "html"],
  [".mmd", "mermaid"],
  [".mermaid", "mermaid"],
  [".dot", "dot"],
  [".gv", "dot"],
]);

/** A check does not read every file of a node, least of all in a broken graph. */
const PROJECT_FILE = /\.(ya?ml|json|toml|lock|py|rs|sh|c|cc|cpp|cxx|h|hpp)$/i;

function formatFor({ format, output = "" }: DrawFlags): Format {
  const chosen = format ?? FORMAT_BY_EXTENSION.get(extname(output).toLowerCase());
  if (chosen) return chosen;
  throw new UsageError(
    `cannot write a ${quoted(extname(output))} picture; use .svg, .html, .mmd or .dot, or pass --format`,
  );
}

/** The files that the check read or looked for, and those that the graph would run. */
function filesUsedBy({ project, examined, file }: Inspection): string[] {
  const programs = examined.flow?.localPrograms ?? [];
  return [file.path, ...programs.map(({ path }) => path), ...pathsIn(project.recording)];
}

function write(picture: string, output: string, inspection: Inspection): void {
  const { host } = inspection.workspace;
  const placeOf = (path: string): string => destinationOf(path, host) ?? resolve(path);
  const target = placeOf(under(host.cwd, output));
  if ((host.kind(target) ?? "file") !== "file" || output.endsWith("/"))
    throw new UsageError(`${output} is no regular file`);
  if (filesUsedBy(inspection).some((path) => placeOf(path) === target))
    throw new UsageError(`will not write a picture to ${output}, which the graph or its check uses`);
  if (PROJECT_FILE.test(target))
    throw new UsageError(`will not write a picture to ${output}, which may be a graph, a program or a build file`);
  host.write(target, picture);
}

export async function draw(path: string, flags: DrawFlags): Promise<void> {
  const format = formatFor(flags);
  const piped = path === "-" ? await readStdin(flags.maxSize) : undefined;
  const inspection = inspect(cachingWorkspaceFor(flags), piped ? flags.stdinFilename : path, piped);
  const diagram = diagramOf(inspection, flags.clocks ?? false);
  if (!diagram) {
    printError(findingLines(inspection.report));
    process.exitCode = EXIT.notOk;
    return;
  }
  const picture = await PAINTERS[format](diagram, inspection, flags.clocks ?? false);
  if (flags.output === undefined || flags.output === "-") print(picture);
  else write(picture, flags.output, inspection);
}
