// Whether a node's program will be there once the graph is built.
import { basename, dirname, resolve } from "node:path";
import { nearNames } from "../../findings/near-names";
import { isSlip } from "../../findings/slips";
import { isAbsent, isConfined, isInSubmodule } from "../../project/folders";
import type { Built, Product } from "../../project/product";
import { isUnknown } from "../../project/unknown";
import { derived, derivedByProgram, envOf, type Flow, type LocalProgram } from "../model";
import {
  type Build,
  buildOf,
  builtFor,
  isSamePlace,
  mayBeInstalled,
  mayWriteFiles,
  needsExactTargetPath,
  wantedPathOf,
  wholeBuildOf,
} from "./builds";
import { packages } from "./launch";
import { targetsFor } from "./products";
import { wrapperOf } from "./wrapper";

export type Absence =
  /** `cargoPaths` are where Cargo puts the project's programs of that name. */
  | { readonly kind: "missing"; readonly cargoPaths?: readonly string[] }
  /** The node's build makes other programs, of which `made` are the likeliest. */
  | { readonly kind: "unbuilt"; readonly made: readonly Built[] }
  /** The node's build fills another virtual environment than the one in its path. */
  | { readonly kind: "other environment"; readonly environment: string }
  /** uv does not install the commands of a project without a build system. */
  | { readonly kind: "unpackaged"; readonly product: Product };

const MISSING: Absence = { kind: "missing" };

function isThere({ path, relative, mayBeCommand, node }: LocalProgram, flow: Flow): boolean {
  const { files, platform, hasCommand } = flow.setting;
  if (files.kind(path) ?? (platform === "win32" && files.kind(`${path}.exe`))) return true;
  if (!mayBeCommand) return false;
  // dora also asks uv, which looks in the project's `.venv`.
  const homes = [node.workingFolder, flow.project.folder];
  return hasCommand(relative) || homes.some((home) => files.kind(resolve(home, `.venv/bin/${relative}`)));
}

/** What some node installs. Graphs often build a program once, and run it as several nodes. */
const installedOf = derived((flow) => {
  const { steps, fromIndex, environments } = wholeBuildOf(flow);
  return {
    paths: new Set(flow.localPrograms.flatMap((program) => (program.builds.length > 0 ? [program.path] : []))),
    fromIndex: new Set(fromIndex),
    environments,
    /** pip installs these into whatever environment is active. */
    looseCommands: new Set(
      steps.flatMap((step) => (step.environment ? [] : (step.built ?? []))).map(({ product }) => product.name),
    ),
  };
});

function scriptAbsence(path: string, own: Build, flow: Flow): Absence | undefined {
  const { files } = flow.setting;
  if (mayWriteFiles(own) || isInSubmodule(path, flow.project)) return undefined;
  // Another node's build may fetch a folder, but hardly adds a script to one that is there.
  return mayWriteFiles(wholeBuildOf(flow)) && !files.kind(dirname(path)) ? undefined : MISSING;
}

/** For a script or a folder that an interpreter or a wrapper is given in `args`. */
export function isArgumentMissing(path: string, program: LocalProgram, flow: Flow): boolean {
  return isAbsent(path, flow.setting.files) && scriptAbsence(path, buildOf(program, flow), flow) !== undefined;
}

/** The path leads into a `.venv` that no build fills, and that a person would not fill with this program either. */
function otherEnvironment(program: LocalProgram, own: Build, flow: Flow): Absence | undefined {
  const environment = own.steps.findLast((step) => step.environment)?.environment;
  const wrapper = environment && !own.steps.some((step) => step.gap) ? wrapperOf(program, flow) : undefined;
  if (!environment || wrapper?.tool !== "venv" || basename(wrapper.environment ?? "") !== ".venv") return undefined;
  const { files, variable } = flow.setting;
  const name = basename(wantedPathOf(program));
  const { environments, looseCommands } = installedOf(flow);
  const isMoved = variable("UV_PROJECT_ENVIRONMENT") ?? envOf(program.node, "UV_PROJECT_ENVIRONMENT");
  const written = wrapper.environment ?? "";
  const isFilled = environments.has(written) || isSamePlace(written, environment, flow) || looseCommands.has(name);
  if (isMoved !== undefined || isFilled || mayWriteFiles(wholeBuildOf(flow)) || !isAbsent(resolve(program.path), files))
    return undefined;
  const folders = wrapper.packages.map(({ folder }) => folder);
  const wouldHoldIt = !own.byName.has(name) || packages().commandsAmong(name, folders, files).length > 0;
  return folders.length > 0 && wouldHoldIt ? undefined : { kind: "other environment", environment };
}

function commandAbsence(name: string, alike: readonly Built[], own: Build, flow: Flow): Absence | undefined {
  if (own.byName.has(name) || installedOf(flow).fromIndex.has(name)) return undefined;
  const product = own.steps.flatMap((step) => step.unpackaged ?? []).find((each) => each.name === name);
  if (product) return mayWriteFiles(wholeBuildOf(flow)) ? undefined : { kind: "unpackaged", product };
  // A Python package's dependencies bring commands too, so only a near miss counts.
  return alike.length > 0 ? { kind: "unbuilt", made: alike } : undefined;
}

function absenceAfterBuild(program: LocalProgram, own: Build, flow: Flow): Absence | undefined {
  const name = basename(wantedPathOf(program));
  const alike = (own.byName.has(name) ? [name] : nearNames(name, own.byName)).flatMap(
    (each) => own.byName.get(each) ?? [],
  );
  if (mayBeInstalled(program) && own.alsoMakes.has("commands")) return commandAbsence(name, alike, own, flow);
  if (alike.length > 0) return { kind: "unbuilt", made: alike };
  const compiled = own.steps.flatMap((step) => (step.alsoMakes === "nothing" ? (step.built ?? []) : []));
  if (compiled.length === 0) return absenceWithoutBuild(program, flow);
  return mayWriteFiles(wholeBuildOf(flow)) ? undefined : { kind: "unbuilt", made: compiled };
}

/** CMake may make anything, so only a near miss of one of its targets counts. */
function slipBesideCmake(program: LocalProgram, own: Build, flow: Flow): Absence | undefined {
  if (!own.steps.every((step) => step.alsoMakes === "nothing" || step.built)) return undefined;
  const name = basename(wantedPathOf(program));
  const made = nearNames(name, own.byName)
    .filter((each) => isSlip(name, each, "declared"))
    .flatMap((each) => own.byName.get(each) ?? [])
    .filter(({ product }) => product.tool === "cmake");
  return made.length > 0 && targetAbsence(program, flow) ? { kind: "unbuilt", made } : undefined;
}

/** None where the project's Cargo or CMake files make the program at that path, or may make it. */
function targetAbsence(program: LocalProgram, flow: Flow): Absence | undefined {
  const targets = targetsFor(program, flow);
  if (isUnknown(targets)) return undefined;
  if (targets.length === 0) return MISSING;
  if (targets.some(({ tool }) => tool !== "cargo") || !needsExactTargetPath(program, flow)) return undefined;
  const wanted = wantedPathOf(program);
  const paths = targets.map(({ folder }) => packages().inOwnTargetFolder(wanted, folder, flow.setting.files));
  const isRight = paths.some((path) => path === undefined || isSamePlace(path, wanted, flow));
  return isRight ? undefined : { kind: "missing", cargoPaths: [...new Set(paths.flatMap((path) => path ?? []))] };
}

function absenceWithoutBuild(program: LocalProgram, flow: Flow): Absence | undefined {
  if (mayWriteFiles(wholeBuildOf(flow))) return undefined;
  const { fromIndex, environments } = installedOf(flow);
  if (mayBeInstalled(program) && fromIndex.has(basename(program.path))) return undefined;
  return environments.has(resolve(program.path, "..", "..")) ? undefined : targetAbsence(program, flow);
}

function absenceOf(program: LocalProgram, flow: Flow): Absence | undefined {
  if (isThere(program, flow) || program.node.isRemote) return undefined;
  const { files } = flow.setting;
  if (isConfined(flow.folder, files) && !isAbsent(program.path, files)) return undefined;
  const own = buildOf(program, flow);
  if (builtFor(program, own, flow)) return otherEnvironment(program, own, flow);
  if (own.steps.length === 0 && installedOf(flow).paths.has(program.path)) return undefined;
  if (/\s/.test(program.at.text) && own.steps.length === 0) return MISSING;
  if (program.isScript) return scriptAbsence(program.path, own, flow);
  // A line that fails has a finding of its own, and nobody can say what it would have made.
  if (own.steps.some((step) => step.gap ?? step.lacks?.length)) return undefined;
  if (mayWriteFiles(own)) return slipBesideCmake(program, own, flow);
  if (builtFor(program, wholeBuildOf(flow), flow) || isInSubmodule(program.path, flow.project)) return undefined;
  if (own.steps.length === 0) return absenceWithoutBuild(program, flow);
  return absenceAfterBuild(program, own, flow) ?? otherEnvironment(program, own, flow);
}

export const absencesOf = derivedByProgram(absenceOf);
