import { resolve } from "node:path";
import { diagramOf } from "../library/diagram";
import { inspect } from "../library/inspect";
import { itemsIn } from "../library/reports";
import { mirrorLine } from "../report/lines";
import { toDot } from "../report/picture/dot";
import { toMermaid } from "../report/picture/mermaid";
import { toSvg } from "../report/picture/svg";
import type { Options } from "../workspace/options";
import { UsageError } from "../workspace/usage-error";
import { Workspace } from "../workspace/workspace";
import { replaceFile } from "../workspace/write";
import type { Flags } from "./flags";
import { EXIT, print, printAside } from "./terminal";

export interface DrawFlags extends Flags {
  format: keyof typeof PAINTERS;
  output?: string;
  clocks?: boolean;
}

const PAINTERS = { svg: toSvg, mermaid: toMermaid, dot: toDot };

export async function draw(path: string, options: Options, flags: DrawFlags): Promise<void> {
  const inspection = inspect(new Workspace(options), path);
  const diagram = diagramOf(inspection, flags.clocks ?? false);
  if (!diagram) {
    printAside(itemsIn(inspection.report).map(mirrorLine).join(""));
    process.exitCode = EXIT.notOk;
    return;
  }
  const picture = await PAINTERS[flags.format](diagram);
  if (flags.output === undefined || flags.output === "-") return print(picture);
  const { files } = inspection.project;
  const target = files.realPath(resolve(flags.output)) ?? resolve(flags.output);
  if (target === files.realPath(inspection.file.path) || /\.(ya?ml|json)$/i.test(target)) {
    throw new UsageError(`will not write a picture to ${flags.output}, which may be a graph`);
  }
  if ((files.kind(target) ?? "file") !== "file") throw new UsageError(`${flags.output} is no regular file`);
  replaceFile(target, picture);
}
