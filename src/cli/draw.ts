import { resolve } from "node:path";
import { diagramOf } from "../api/diagram";
import { inspect } from "../api/inspect";
import { findingsIn } from "../api/reports";
import { nodeHost } from "../host/node-host";
import { mirrorLine } from "../report/lines";
import { toDot } from "../report/picture/dot";
import { toMermaid } from "../report/picture/mermaid";
import { toSvg } from "../report/picture/svg";
import { UsageError } from "../source/usage-error";
import type { Options } from "../workspace/options";
import { Workspace } from "../workspace/workspace";
import type { Flags } from "./flags";
import { EXIT, print, printError } from "./terminal";

export interface DrawFlags extends Flags {
  format: keyof typeof PAINTERS;
  output?: string;
  clocks?: boolean;
}

const PAINTERS = { svg: toSvg, mermaid: toMermaid, dot: toDot };

export async function draw(path: string, options: Options, flags: DrawFlags): Promise<void> {
  const inspection = inspect(new Workspace(nodeHost(), options), path);
  const diagram = diagramOf(inspection, flags.clocks ?? false);
  if (!diagram) {
    printError(findingsIn(inspection.report).map(mirrorLine).join(""));
    process.exitCode = EXIT.notOk;
    return;
  }
  const picture = await PAINTERS[flags.format](diagram);
  if (flags.output === undefined || flags.output === "-") return print(picture);
  const { files, machine } = inspection.project;
  const target = files.realPath(resolve(flags.output)) ?? resolve(flags.output);
  if (target === files.realPath(inspection.file.path) || /\.(ya?ml|json)$/i.test(target)) {
    throw new UsageError(`will not write a picture to ${flags.output}, which may be a graph`);
  }
  if ((files.kind(target) ?? "file") !== "file") throw new UsageError(`${flags.output} is no regular file`);
  machine.write(target, picture);
}
