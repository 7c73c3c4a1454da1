import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Diagram } from "../graph/diagram";
import { diagramOf } from "../library/diagram";
import { inspect } from "../library/inspect";
import { itemsIn } from "../library/reports";
import { mirrorLine } from "../report/lines";
import { UsageError } from "../workspace/usage-error";
import { Workspace } from "../workspace/workspace";
import { replaceFile } from "../workspace/write";
import { allowUnprovenFlag, dialectFlag, type Flags, optionsFrom, withVerdictFlags } from "./flags";
import { EXIT, print, printAside } from "./terminal";

interface GraphFlags extends Flags {
  format?: keyof typeof PAINTERS;
  output?: string;
  clocks?: boolean;
}

const PAINTERS = {
  async svg(diagram: Diagram): Promise<string> {
    const { MOST_BOXES, MOST_WIRES } = await import("../report/picture/layout");
    const ports = diagram.boxes.reduce((sum, { inputs, outputs }) => sum + inputs.length + outputs.length, 0);
    if (diagram.boxes.length <= MOST_BOXES && diagram.wires.length <= MOST_WIRES && ports <= 4 * MOST_WIRES) {
      return (await import("../report/picture/svg")).toSvg(diagram);
    }
    const size = `${diagram.boxes.length} nodes, ${diagram.wires.length} edges and ${ports} ports`;
    throw new UsageError(
      `the graph has ${size}, past the layout limit of ${MOST_BOXES}, ${MOST_WIRES} and ${4 * MOST_WIRES}; --format dot has none`,
    );
  },
  mermaid: async (diagram: Diagram): Promise<string> => (await import("../report/picture/mermaid")).toMermaid(diagram),
  dot: async (diagram: Diagram): Promise<string> => (await import("../report/picture/dot")).toDot(diagram),
};

async function draw(path: string, flags: GraphFlags): Promise<void> {
  const inspection = inspect(new Workspace(optionsFrom(flags)), path);
  const diagram = diagramOf(inspection, flags.clocks ?? false);
  if (!diagram) {
    printAside(itemsIn(inspection.report).map(mirrorLine).join(""));
    process.exitCode = EXIT.notOk;
    return;
  }
  const picture = await PAINTERS[flags.format ?? "svg"](diagram);
  if (flags.output === undefined || flags.output === "-") return print(picture);
  const { files } = inspection.project;
  const target = files.realPath(resolve(flags.output)) ?? resolve(flags.output);
  if (target === files.realPath(inspection.file.path) || /\.(ya?ml|json)$/i.test(target)) {
    throw new UsageError(`will not write a picture to ${flags.output}, which may be a graph`);
  }
  if ((files.kind(target) ?? "file") !== "file") throw new UsageError(`${flags.output} is no regular file`);
  replaceFile(target, picture);
}

export function addGraph(program: Command): void {
  const command = program
    .command("graph")
    .description("draw a graph, with its findings on it")
    .argument("<file>", "a dataflow or a campaign")
    .addOption(new Option("--format <format>", "the kind of picture (default: svg)").choices(Object.keys(PAINTERS)))
    .option("-o, --output <file>", "write the picture here, not to stdout")
    .option("--clocks", "show the clock wiring, which is otherwise shown only where it is at fault")
    .addOption(dialectFlag());
  withVerdictFlags(command).addOption(allowUnprovenFlag()).action(draw);
}
