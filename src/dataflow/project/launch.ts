// What the questions about a node's launch share.
import type { Unknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import { envOf, type Flow, type FlowNode, type LocalProgram } from "../model";
import { condaEnvironmentOf } from "../programs";

/** The readers of package files, and the search. A graph of plain scripts never loads them. */
export const packages = memoize(() => require("../../project/packages") as typeof import("../../project/packages"));

/** Set where a variable chooses uv's project or working directory in place of the flags. */
export const uvMovedFor = memoize((node: FlowNode, { setting }: Flow): Unknown | undefined => {
  const isSet = (name: string): boolean => envOf(node, name) !== undefined || setting.variable(name) !== undefined;
  const name = ["UV_PROJECT", "UV_WORKING_DIR", "UV_WORKING_DIRECTORY"].find(isSet);
  return name
    ? { reason: `\`${name}\` is set, and is not followed; give uv \`--project\` or \`--directory\`` }
    : undefined;
});

/** All of a node that the search for its code reads. */
const launchKeyOf = memoize((program: LocalProgram, flow: Flow): string => {
  const { node, part, path, args, builds, isScript } = program;
  const env = [envOf(node, "PYTHONPATH")?.text, uvMovedFor(node, flow)?.reason, condaEnvironmentOf(program)];
  const lines = [isScript ? "" : args?.text, ...builds.map(({ text }) => text)];
  return [path, part.runs, node.workingFolder, node.isRemote, ...env, ...lines].join("\0");
});

/** Computes one answer for all the programs that are built and started alike, so that they share one analysis. */
export function perLaunch<T>(compute: (program: LocalProgram, flow: Flow) => T): typeof compute {
  return memoize(compute, (program, flow) => [flow, launchKeyOf(program, flow)]);
}
