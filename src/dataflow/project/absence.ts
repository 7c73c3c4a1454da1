// Whether a node's program will be there once the graph is built.
import { basename, dirname, resolve } from "node:path";
import { nearNames } from "../../findings/near-names";
import { isSlip } from "../../findings/slips";
import { isAbsent, isConfined, isInSubmodule } from "../../project/folders";
import type { Built } from "../../project/product";
import { isUnknown } from "../../project/unknown";
import { derived, type Flow } from "../model";
import { buildsOf, type LocalProgram, localProgramsOf } from "../programs";
import { type Build, buildOf, builtFor, mayBeInstalled, mayWriteFiles, wantedPathOf, wholeBuildOf } from "./builds";
import { isRemote, projectOf, workingFolderOf } from "./location";
import { isScript, targetsFor } from "./products";

/** `unbuilt`: the node's build makes other programs, of which `made` are the likeliest. */
export type Absence = { readonly kind: "missing" } | { readonly kind: "unbuilt"; readonly made: readonly Built[] };

const MISSING: Absence = { kind: "missing" };

function isThere({ path, relative, mayBeCommand, node }: LocalProgram, flow: Flow): boolean {
  const { files, platform, hasCommand } = flow.setting;
  if (files.kind(path) ?? (platform === "win32" && files.kind(`${path}.exe`))) return true;
  if (!mayBeCommand) return false;
  // dora also asks uv, which looks in the project's `.venv`.
  const homes = [workingFolderOf(node, flow), projectOf(flow).folder];
  return hasCommand(relative) || homes.some((home) => files.kind(resolve(home, `.venv/bin/${relative}`)));
}

/** What some node installs. Graphs often build a program once, and run it as several nodes. */
const installedOf = derived((flow) => ({
  paths: new Set(localProgramsOf(flow).flatMap((program) => (buildsOf(program).length > 0 ? [program.path] : []))),
  packages: new Set(wholeBuildOf(flow).steps.flatMap((step) => step.fromIndex ?? [])),
}));

function scriptAbsence(path: string, own: Build, flow: Flow): Absence | undefined {
  const { files } = flow.setting;
  if (mayWriteFiles(own) || isInSubmodule(path, projectOf(flow))) return undefined;
  // Another node's build may fetch a folder, but hardly adds a script to one that is there.
  return mayWriteFiles(wholeBuildOf(flow)) && !files.kind(dirname(path)) ? undefined : MISSING;
}

/** For a script that an interpreter is given in `args`. */
export function isScriptMissing(path: string, program: LocalProgram, flow: Flow): boolean {
  return isAbsent(path, flow.setting.files) && scriptAbsence(path, buildOf(program, flow), flow) !== undefined;
}

function absenceAfterBuild(program: LocalProgram, own: Build, flow: Flow): Absence | undefined {
  const name = basename(wantedPathOf(program, flow));
  const alike = (own.byName.has(name) ? [name] : nearNames(name, own.byName)).flatMap(
    (each) => own.byName.get(each) ?? [],
  );
  if (mayBeInstalled(program) && own.alsoMakes.has("commands")) {
    // A Python package's dependencies bring commands too.
    const isSlip = alike.length > 0 && !own.byName.has(name) && !installedOf(flow).packages.has(name);
    return isSlip ? { kind: "unbuilt", made: alike } : undefined;
  }
  if (alike.length > 0) return { kind: "unbuilt", made: alike };
  const compiled = own.steps.flatMap((step) => (step.alsoMakes === "nothing" ? (step.built ?? []) : []));
  if (compiled.length === 0) return absenceWithoutBuild(program, flow);
  return mayWriteFiles(wholeBuildOf(flow)) ? undefined : { kind: "unbuilt", made: compiled };
}

/** CMake may make anything, so only a near miss of one of its targets counts. */
function slipBesideCmake(program: LocalProgram, own: Build, flow: Flow): Absence | undefined {
  if (!own.steps.every((step) => step.alsoMakes === "nothing" || step.built)) return undefined;
  const name = basename(wantedPathOf(program, flow));
  const made = nearNames(name, own.byName)
    .filter((each) => isSlip(name, each, "declared"))
    .flatMap((each) => own.byName.get(each) ?? [])
    .filter(({ product }) => product.tool === "cmake");
  return made.length > 0 && !mayBeTarget(program, flow) ? { kind: "unbuilt", made } : undefined;
}

function mayBeTarget(program: LocalProgram, flow: Flow): boolean {
  const targets = targetsFor(program, flow);
  return isUnknown(targets) || targets.length > 0;
}

function absenceWithoutBuild(program: LocalProgram, flow: Flow): Absence | undefined {
  if (mayWriteFiles(wholeBuildOf(flow))) return undefined;
  if (mayBeInstalled(program) && installedOf(flow).packages.has(basename(program.path))) return undefined;
  return mayBeTarget(program, flow) ? undefined : MISSING;
}

function absenceOf(program: LocalProgram, flow: Flow): Absence | undefined {
  if (isThere(program, flow) || isRemote(program.node)) return undefined;
  const { files } = flow.setting;
  if (isConfined(flow.folder, files) && !isAbsent(program.path, files)) return undefined;
  const own = buildOf(program, flow);
  if (builtFor(program, own, flow)) return undefined;
  if (own.steps.length === 0 && installedOf(flow).paths.has(program.path)) return undefined;
  if (/\s/.test(program.at.text) && own.steps.length === 0) return MISSING;
  if (isScript(program)) return scriptAbsence(program.path, own, flow);
  if (mayWriteFiles(own)) return slipBesideCmake(program, own, flow);
  // A line that fails has a finding of its own, and nobody can say what it would have made.
  if (own.steps.some((step) => step.gap ?? step.lacks?.length)) return undefined;
  if (builtFor(program, wholeBuildOf(flow), flow) || isInSubmodule(program.path, projectOf(flow))) return undefined;
  return own.steps.length > 0 ? absenceAfterBuild(program, own, flow) : absenceWithoutBuild(program, flow);
}

export const absencesOf = derived((flow) => {
  const absences = new Map<LocalProgram, Absence>();
  for (const program of localProgramsOf(flow)) {
    const absence = absenceOf(program, flow);
    if (absence) absences.set(program, absence);
  }
  return absences;
});
