// Which package or compiler line makes a node's program.

import { basename, dirname, join, sep } from "node:path";
import { quoted } from "../../findings/wording";
import type { Product } from "../../project/product";
import { isLauncher } from "../../project/python/command-line";
import { isUnknown, type Unknown } from "../../project/unknown";
import { isInside } from "../../source/files";
import { memoize } from "../../source/memo";
import type { Flow } from "../model";
import { buildsOf, type LocalProgram } from "../programs";
import { buildOf, builtFor, wantedPathOf, wholeBuildOf } from "./builds";
import { packages, projectOf } from "./location";

export function isScript({ part, relative }: LocalProgram): boolean {
  return part.runs === "python" || (part.runs === "path" && relative.endsWith(".py"));
}

/** The targets of the project's Cargo and CMake files that a program's path may name. */
export const targetsFor = memoize(
  (program: LocalProgram, flow: Flow) =>
    packages().makersOfFile(wantedPathOf(program, flow), program.part.runs === "shared-library", projectOf(flow)),
  ({ path }, flow) => [flow, path],
);

function theOne(makers: readonly Product[] | Unknown, name: string): Product | Unknown | undefined {
  if (isUnknown(makers)) return makers;
  return makers.length > 1 ? { reason: `several packages of the project make ${quoted(name)}` } : makers[0];
}

export const makerOfCommand = memoize(
  (name: string, flow: Flow): Product | Unknown | undefined => {
    const built = wholeBuildOf(flow).byName.get(name)?.[0]?.product;
    if (built || isLauncher(name)) return built;
    const { files, siteFolders } = flow.setting;
    const own = theOne(packages().makersOfCommand(name, projectOf(flow)), name);
    return own ?? packages().installedCommand(name, siteFolders(name), files);
  },
  (name, flow) => [flow, name],
);

/** Graphs often hold an absolute path from their author's machine. Its folders must name the package too. */
function productOfOtherCheckout(path: string, flow: Flow): Product | undefined {
  if (isInside(projectOf(flow).folder, path)) return undefined;
  const maker = makerOfCommand(basename(path), flow);
  if (!maker || isUnknown(maker)) return undefined;
  const folders = dirname(path).split(sep);
  return folders.includes(maker.tool === "cargo" ? "target" : basename(maker.folder)) ? maker : undefined;
}

function findProduct(program: LocalProgram, flow: Flow): Product | Unknown | undefined {
  const { files } = flow.setting;
  const build = buildOf(program, flow);
  const built = builtFor(program, build, flow) ?? builtFor(program, wholeBuildOf(flow), flow);
  if (built) return built.product;
  const wanted = wantedPathOf(program, flow);
  const name = basename(wanted);
  if (isLauncher(name)) return undefined;
  const gap = build.steps.find((step) => step.gap && !step.lacks?.length)?.gap;
  if (gap) return gap;
  // The right name in a wrong folder has a finding of its own, and the code can be read all the same.
  const misplaced = build.byName.get(name)?.[0]?.product;
  if (misplaced) return misplaced;
  const isFile = files.kind(program.path) === "file";
  const isInEnvironment = files.kind(join(dirname(dirname(wanted)), "pyvenv.cfg"));
  if (isInEnvironment || (program.mayBeCommand && !isFile)) return makerOfCommand(name, flow);
  if (isFile && files.readStart(program.path)?.startsWith("#!")) return undefined;
  return theOne(targetsFor(program, flow), name) ?? (isFile ? undefined : productOfOtherCheckout(wanted, flow));
}

const productsOf = memoize(findProduct, (program, flow) => [
  flow,
  program.path,
  ...buildsOf(program).map(({ text }) => text),
]);

/** None for a script, and for a program that nothing in the files explains. */
export function productOf(program: LocalProgram, flow: Flow): Product | Unknown | undefined {
  return isScript(program) || program.part.runs === "wasm" ? undefined : productsOf(program, flow);
}
