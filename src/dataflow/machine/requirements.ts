// What a node's package and its `build` ask for.
import { dirname, join } from "node:path";
import type { Requirement } from "../../project/dependencies/dependency";
import { parseRequirement, requirementsInFile, requirementsOfPackage } from "../../project/dependencies/python";
import { pyprojectIn } from "../../project/pyproject/manifest";
import { pythonPackageAbove, type RequiresPython, requiresPythonIn } from "../../project/python/start/requires-python";
import { ifKnown, isUnknown } from "../../project/unknown";
import { ifReadable, type SourceFile } from "../../source/file";
import { memoize } from "../../source/memo";
import type { Scalar } from "../../source/tree";
import type { Flow, LocalProgram } from "../model";
import { buildOf, pythonFoldersOf } from "../project/builds";
import { placeOf, wordIn } from "../remedies/words";
import { type NodeApi, nodeApisOf } from "../version/nodes";
import type { PythonRun } from "./answers";
import { pythonOnPath } from "./commands";
import { machineOf, uvPipEnvironment } from "./environments";
import { installedProductOf } from "./installed-code";
import { pythonChoicesOf } from "./interpreter";
import { isMarkerTrue } from "./ranges";

const packagesBuiltBy = (program: LocalProgram, flow: Flow): string[] =>
  pythonFoldersOf(buildOf(program, flow).packages);

function askedByBuild(program: LocalProgram, flow: Flow): Requirement[] {
  const { files } = flow.setting;
  const onLines = buildOf(program, flow).steps.flatMap(({ requirements = [], requirementFiles = [], index, line }) => {
    const build = program.builds[index] as Scalar;
    const named = requirements.flatMap(
      (word) => parseRequirement(word, build.file, placeOf(wordIn(build, word, line))) ?? [],
    );
    return [...named, ...requirementFiles.flatMap((path) => requirementsInFile(path, files))];
  });
  return [...onLines, ...packagesBuiltBy(program, flow).flatMap((folder) => requirementsOfPackage(folder, files))];
}

/** The folder of the node's own package, or the metadata of the installed copy that it runs. */
function ownPackageOf({ program, interpreter, code }: PythonRun, flow: Flow): string | SourceFile | undefined {
  const installed = installedProductOf(interpreter, flow)?.folder;
  if (installed?.endsWith(".dist-info")) return ifReadable(flow.setting.files.read(join(installed, "METADATA")));
  // A placeholder has no code, and its package still says what it needs.
  const around = program.isScript ? pythonPackageAbove(program.path, flow.project) : undefined;
  return installed ?? (code?.package ?? around)?.folder;
}

function headersIn(metadata: SourceFile, name: string): RequiresPython[] {
  const [head = ""] = metadata.text.split(/\r?\n\r?\n/, 1);
  return Array.from(head.matchAll(new RegExp(`^${name}: *(.*)`, "gim")), ({ 0: line, 1: range = "", index }) => ({
    range,
    at: metadata.span(index, index + line.length),
  }));
}

/** Extras, groups and requirements with a marker are among them. */
export const requirementsOf = memoize((run: PythonRun, flow: Flow): Requirement[] => {
  const own = ownPackageOf(run, flow);
  const ofPackage =
    typeof own === "object"
      ? headersIn(own, "Requires-Dist").flatMap(({ range, at }) => parseRequirement(range, own, at) ?? [])
      : own && requirementsOfPackage(own, flow.setting.files);
  return [...new Set([...askedByBuild(run.program, flow), ...(ofPackage || [])])];
});

/** Whether an installer would act on it for this Python, with no extra and no group. */
export function isRequired({ isOptional, marker }: Requirement, { facts }: PythonRun, { setting }: Flow): boolean {
  return !isOptional && (!marker || isMarkerTrue(marker, facts.version, setting.platform));
}

export function pythonRangeOf(run: PythonRun, flow: Flow): RequiresPython | undefined {
  const own = ownPackageOf(run, flow);
  if (typeof own === "object") return headersIn(own, "Requires-Python")[0];
  return own ? requiresPythonIn(own, flow.setting.files) : undefined;
}

/** The distributions that uv installs for a project, its own package among them. */
export function projectRequirements(folder: string, { setting: { files } }: Flow): string[] {
  const pyproject = pyprojectIn(folder, files);
  if (isUnknown(pyproject)) return [];
  const { toml, name, isPackaged } = pyproject;
  const dev = [...toml.at("dependency-groups", "dev").texts, ...toml.at("tool", "uv", "dev-dependencies").texts];
  const wanted = requirementsOfPackage(folder, files).filter(
    (each) => !each.isOptional || dev.some((text) => parseRequirement(text, each.file)?.name === each.name),
  );
  return [...wanted.map((each) => each.name), ...(isPackaged && name ? [name] : [])];
}

/** Whether the `pip install` lines of a node's build go to the environment whose programs lie in `bin`. */
function buildFills(bin: string, program: LocalProgram, flow: Flow): boolean {
  const { usesUv } = machineOf(flow);
  const folder = program.node.workingFolder;
  const choice = pythonChoicesOf(flow).get(program);
  if (choice?.is === "found" && choice.chosenBy === "dora") return dirname(choice.python) === bin;
  if (choice?.is === "unbuilt" && program.isScript) return false;
  const { steps, environments } = buildOf(program, flow);
  if (environments.size > 0) return environments.has(dirname(bin));
  const byUv = usesUv || steps.some(({ line }) => /^\s*uv\s/.test(line)) ? uvPipEnvironment(folder, flow) : undefined;
  const python = byUv && !isUnknown(byUv) ? byUv.python : pythonOnPath(flow);
  return python !== undefined && dirname(python) === bin;
}

/** What `dora build` would install for a node's interpreter, through the build of any node. */
export const installedByBuilds = memoize(
  (run: PythonRun, flow: Flow) => {
    const programs = flow.localPrograms
      .filter(({ builds, node }) => builds.length > 0 && !node.isRemote)
      .filter((program) => buildFills(dirname(run.interpreter.python), program, flow));
    const asked = programs
      .flatMap((program) => askedByBuild(program, flow))
      .filter((each) => isRequired(each, run, flow));
    const folders = new Set(programs.flatMap((program) => packagesBuiltBy(program, flow)));
    const packages = [...folders].flatMap((folder) => ifKnown(pyprojectIn(folder, flow.setting.files)) ?? []);
    const named = [...asked, ...packages];
    return { distributions: new Set(named.flatMap(({ name }) => name ?? [])), folders };
  },
  ({ interpreter }, flow) => [flow, dirname(interpreter.python)],
);

/** The versions of dora's crate that a Rust node may be built against. */
export function crateOf(program: LocalProgram, flow: Flow): NodeApi | undefined {
  const api = nodeApisOf(flow).get(program);
  return api?.language === "rust" ? api : undefined;
}
