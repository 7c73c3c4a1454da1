// What the `build` lines of a graph make.
import { basename, join, resolve } from "node:path";
import { groupBy } from "../../graph/digraph";
import type { Step } from "../../project/build/step";
import type { Requirement } from "../../project/dependencies/dependency";
import { requirementsInFile, requirementsOfPackage } from "../../project/dependencies/python";
import { isAbsent } from "../../project/folders";
import type { Built, LocalPackage } from "../../project/product";
import type { Unknown } from "../../project/unknown";
import { destinationOf, withSlashes } from "../../source/files";
import { memoize } from "../../source/memo";
import { derived, envOf, type Flow, type LocalProgram, type Program } from "../model";
import { packages, uvMovedFor } from "./launch";

export interface Build {
  /** Each line, with the index of the `build` value that holds it in `Program.builds`. */
  readonly steps: readonly (Step & { readonly index: number; readonly line: string })[];
  readonly byName: ReadonlyMap<string, readonly Built[]>;
  readonly alsoMakes: ReadonlySet<Step["alsoMakes"]>;
  /** These four gather the fields of all steps. */
  readonly packages: readonly LocalPackage[];
  readonly fromIndex: readonly string[];
  readonly requirementFiles: readonly string[];
  readonly environments: ReadonlySet<string>;
}

function buildFrom(steps: Build["steps"]): Build {
  const built = steps.flatMap((step) => step.built ?? []);
  return {
    steps,
    byName: groupBy(built, ({ product }) => product.name),
    alsoMakes: new Set(steps.map((step) => step.alsoMakes)),
    packages: steps.flatMap((step) => step.packages ?? []),
    fromIndex: steps.flatMap((step) => step.fromIndex ?? []),
    requirementFiles: steps.flatMap((step) => step.requirementFiles ?? []),
    environments: new Set(steps.flatMap((step) => step.environment ?? [])),
  };
}

const NO_BUILD = buildFrom([]);

const readBuild = memoize(
  (cwd: string, texts: readonly string[], uvMoved: Unknown | undefined, { setting }: Flow) =>
    buildFrom(
      texts.flatMap((text, index) =>
        packages()
          .stepsOf(text, cwd, setting.files)
          .map(({ line, ...step }) =>
            uvMoved && /\buv /.test(line)
              ? { index, line, alsoMakes: "anything", gap: uvMoved }
              : { index, line, ...step },
          ),
      ),
    ),
  (cwd, texts, uvMoved, flow) => [flow, cwd, uvMoved?.reason, ...texts],
);

export const buildOf = memoize((program: Program, flow: Flow): Build => {
  const { node, origin } = program;
  // A `git` or `hub` node is built in a clone, which is not here.
  const texts = origin === "git" || origin === "hub" ? [] : program.builds.map(({ text }) => text);
  return texts.length === 0 ? NO_BUILD : readBuild(node.workingFolder, texts, uvMovedFor(node, flow), flow);
});

/** The builds of all nodes as one: dora runs them all before it starts any node. */
export const wholeBuildOf = derived((flow): Build => {
  const builds = new Set(flow.programs.map((program) => buildOf(program, flow)));
  return buildFrom([...builds].flatMap(({ steps }) => steps));
});

export const pythonFoldersOf = (packages: readonly LocalPackage[]): string[] =>
  packages.flatMap(({ tool, folder }) => (tool === "python" ? folder : []));

/** What some Python packages and requirements files ask for. */
export function requirementsIn(packages: readonly LocalPackage[], lists: readonly string[], flow: Flow): Requirement[] {
  const { files } = flow.setting;
  return [
    ...[...new Set(pythonFoldersOf(packages))].flatMap((folder) => requirementsOfPackage(folder, files)),
    ...[...new Set(lists)].flatMap((path) => requirementsInFile(path, files)),
  ];
}

export function mayWriteFiles({ alsoMakes }: Build): boolean {
  return alsoMakes.has("anything") || alsoMakes.has("files");
}

/** What a program's path names, spelt as a product is: absolute, and without `lib`, `.so` or `.exe`. */
export function wantedPathOf({ node, relative }: LocalProgram): string {
  return resolve(node.workingFolder, relative).replace(/\.exe$/, "");
}

/** A command, or a file in a folder where installers put commands. */
export function mayBeInstalled({ mayBeCommand, relative, part }: LocalProgram): boolean {
  return part.runs === "path" && (mayBeCommand || /(^|[\\/])(bin|Scripts)[\\/][^\\/]+$/.test(relative));
}

/** Whether two paths, which need not exist, lead to one place. */
export function isSamePlace(one: string, other: string, { setting: { files } }: Flow): boolean {
  return one === other || (destinationOf(one, files) ?? one) === destinationOf(other, files);
}

/** These send the results of Cargo to another folder. */
const MOVING_VARIABLES = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_TARGET"];

/** One node may build what another runs, so any node's `env` counts. */
const environmentMovesTargets = derived(({ nodes, setting }) => {
  const isInGraph = (name: string): boolean => nodes.some((node) => envOf(node, name));
  const hasOtherHome = isInGraph("CARGO_HOME") || setting.dotenv.has("CARGO_HOME");
  return hasOtherHome || MOVING_VARIABLES.some((name) => setting.variable(name) !== undefined || isInGraph(name));
});

/** Whether the project or the environment may send Cargo's results to another folder than the usual one. */
export function mayMoveTargets({ node }: LocalProgram, flow: Flow): boolean {
  if (environmentMovesTargets(flow)) return true;
  const { variable, files, cwd } = flow.setting;
  const user = variable("HOME") ?? variable("USERPROFILE");
  const home = variable("CARGO_HOME") ?? (user && join(user, ".cargo"));
  return packages().configMovesTargets(node.workingFolder, home && resolve(cwd, home), files);
}

/** A folder of another name, or a link, shows that the author moves it in a way that the files do not tell. */
export function needsExactTargetPath(program: LocalProgram, flow: Flow): boolean {
  const isThroughTarget = /(^|[\\/])target[\\/]/.test(program.relative);
  return isThroughTarget && isAbsent(resolve(program.path), flow.setting.files) && !mayMoveTargets(program, flow);
}

/** The product of a build that a program's path names. */
export function builtFor(program: LocalProgram, { byName }: Build, flow: Flow): Built | undefined {
  if (byName.size === 0) return undefined;
  const wanted = wantedPathOf(program);
  const named = byName.get(basename(wanted)) ?? [];
  const fitting = named.filter(({ product }) => product.isLibrary === (program.part.runs === "shared-library"));
  const mayBeIt = ({ ending, isCommand, path }: Built): boolean => {
    if (isCommand) return program.mayBeCommand || (!path && mayBeInstalled(program));
    if (!ending || !withSlashes(wanted).endsWith(ending)) return false;
    return !path || !needsExactTargetPath(program, flow) || isSamePlace(path, wanted, flow);
  };
  return fitting.find(({ path }) => path === wanted) ?? fitting.find(mayBeIt);
}
