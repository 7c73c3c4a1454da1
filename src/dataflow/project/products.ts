// Which package or compiler line makes a node's program.
import { basename, dirname, sep } from "node:path";
import { names, quoted } from "../../findings/wording";
import type { Product } from "../../project/product";
import { siteFoldersIn } from "../../project/pyproject/layout";
import { isLauncher } from "../../project/python/command-line";
import { ifKnown, isUnknown, type Unknown } from "../../project/unknown";
import { isInside } from "../../source/files";
import { memoize } from "../../source/memo";
import { derivedFor, type Flow, type LocalProgram } from "../model";
import { argumentsOf } from "./arguments";
import { buildOf, builtFor, wantedPathOf, wholeBuildOf } from "./builds";
import { packages, perLaunch } from "./launch";
import { environmentOf, launchOf, wrapperOf } from "./wrapper";

type Found = Product | Unknown | undefined;

/** The targets of the project's Cargo and CMake files that a program's path may name. */
export const targetsFor = perLaunch((program, flow) =>
  packages().makersOfFile(wantedPathOf(program), program.part.runs === "shared-library", flow.project),
);

function onlyMaker(makers: readonly Product[] | Unknown, name: string, { setting }: Flow): Found {
  if (isUnknown(makers)) return makers;
  if (makers.length < 2) return makers[0];
  const folders = names(new Set(makers.map(({ folder }) => setting.files.nameOf(folder))), "and", 4);
  return {
    reason: `several packages of the project make ${quoted(name)} (${folders}); add a \`build\` that names one`,
  };
}

export const makerOfCommand = derivedFor((name: string, flow): Found => {
  const built = wholeBuildOf(flow).byName.get(name)?.[0]?.product;
  if (built || isLauncher(name)) return built;
  const { files, siteFolders } = flow.setting;
  const own = onlyMaker(packages().makersOfCommand(name, flow.project), name, flow);
  return own ?? packages().installedCommand(name, siteFolders(name), files);
});

/** A command in the environment of a node's wrapper. Other packages of the project may have one of that name too. */
function wrappedCommand(name: string, program: LocalProgram, flow: Flow): Found {
  const { files } = flow.setting;
  const wrapper = wrapperOf(program, flow);
  const folders = wrapper?.packages.map(({ folder }) => folder) ?? [];
  const own = packages().commandsAmong(name, folders, files);
  // The chosen package is installed last, so its command wins.
  const chosen = own.find(({ folder }) => folder === wrapper?.project) ?? onlyMaker(own, name, flow);
  const sites = wrapper?.environment ? siteFoldersIn(wrapper.environment, files) : [];
  return (
    chosen ??
    buildOf(program, flow).byName.get(name)?.[0]?.product ??
    packages().installedCommand(name, sites, files) ??
    wrapper?.problem ??
    makerOfCommand(name, flow)
  );
}

/** Graphs often hold an absolute path from their author's machine. Its folders must name the package too. */
function productOfOtherCheckout(path: string, flow: Flow): Product | undefined {
  if (isInside(flow.project.folder, path)) return undefined;
  const maker = ifKnown(makerOfCommand(basename(path), flow));
  if (!maker) return undefined;
  const folders = dirname(path).split(sep);
  return folders.includes(maker.tool === "cargo" ? "target" : basename(maker.folder)) ? maker : undefined;
}

/** What `path` itself names. None for a script, and for a program that nothing in the files explains. */
export const productOf = perLaunch((program, flow): Found => {
  if (program.isScript || program.part.runs === "wasm") return undefined;
  const { files } = flow.setting;
  const build = buildOf(program, flow);
  const wanted = wantedPathOf(program);
  const name = basename(wanted);
  const isInEnvironment = environmentOf(program, flow) !== undefined;
  const built =
    builtFor(program, build, flow) ?? (isInEnvironment ? undefined : builtFor(program, wholeBuildOf(flow), flow));
  if (built) return built.product;
  if (isLauncher(name)) return undefined;
  // The right name in a wrong folder has a finding of its own, and the code can be read all the same.
  const misplaced = build.byName.get(name)?.[0]?.product;
  if (misplaced) return misplaced;
  // The package that the line names was not read, and another one of the project must not stand in for it.
  const gap = build.steps.find(
    (step) => step.gap?.lack?.kind === "syntax" || (step.gap && step.packages && !step.lacks?.length),
  )?.gap;
  if (gap) return gap;
  if (isInEnvironment) return wrappedCommand(name, program, flow);
  const isFile = files.kind(program.path) === "file";
  if (program.mayBeCommand && !isFile) return makerOfCommand(name, flow);
  if (isFile && files.readStart(program.path)?.startsWith("#!")) return undefined;
  return (
    onlyMaker(targetsFor(program, flow), name, flow) ?? (isFile ? undefined : productOfOtherCheckout(wanted, flow))
  );
});

/** `path: cargo`, with `run` in `args`. */
function productOfCargoRun(program: LocalProgram, flow: Flow): Found {
  if (basename(program.path) !== "cargo") return undefined;
  const words = ["cargo", ...argumentsOf(program, flow)];
  const step = packages().stepOfWords(words, program.node.workingFolder, flow.setting.files);
  const programs = step.built?.filter(({ product }) => !product.isLibrary) ?? [];
  if (programs.length === 1) return programs[0]?.product;
  const missing = step.lacks?.find(({ word }) => word !== "")?.word;
  return {
    reason: `its \`args\` do not lead Cargo to just one program of the project${missing ? `: ${quoted(missing)} was not found; correct that name` : "; name one with `-p` and `--bin`"}`,
  };
}

/** The product that a node runs, by its `path` or through a wrapper such as `uv run`. */
export const launchedProductOf = memoize((program: LocalProgram, flow: Flow): Found => {
  const product = productOf(program, flow) ?? productOfCargoRun(program, flow);
  const launch = product ? undefined : launchOf(program, flow);
  return launch?.kind === "command" ? wrappedCommand(launch.word, program, flow) : product;
});
