// The likeliest way to give a node a module that it lacks.
import { dirname, join, relative } from "node:path";
import { quote } from "shlex";
import { quoted } from "../../findings/wording";
import { requirementsOfPackage } from "../../project/dependencies/python";
import { normalizedName } from "../../project/pyproject/name";
import { moduleFile } from "../../project/python/modules";
import { pythonPackageAbove } from "../../project/python/start/requires-python";
import { withSlashes } from "../../source/files";
import type { Flow } from "../model";
import { projectOf, workingFolderOf } from "../project/location";
import { doraModuleOf, inactiveRunsOf, installedVersion, type PythonRun } from "./answers";
import { adviceInPlaceOfInstall, distributionsOf } from "./distributions";
import { buildCommand } from "./dora-commands";
import { machineOf } from "./environments";
import { activateCommand, installCommand, pasted, pathWord, pipCommand } from "./install-command";
import { type MissingModule, missingModulesIn } from "./missing-modules";
import { installedByBuilds, isRequired, requirementsOf } from "./requirements";

/** A namespace package that is installed is made of several distributions, each named after its part. */
function distributionNames({ run, name, dotted }: MissingModule, flow: Flow): string[] {
  const isShared = run.facts.searchPath.some((folder) =>
    flow.setting.files.list(join(folder, name)).some((entry) => entry !== "__pycache__"),
  );
  return (distributionsOf(dotted) ?? [isShared ? dotted : name]).map(normalizedName);
}

/** The module's file in the project, and the package that it belongs to. */
function projectCopyOf(
  { run, name, dotted }: MissingModule,
  flow: Flow,
): { file: string; folder?: string | undefined } | undefined {
  const { start, installed = [] } = run.code?.launch ?? {};
  // Python does not look in the working folder for a script's imports, though many authors expect it to.
  const folders = [...(start?.importFolders ?? installed), workingFolderOf(run.program.node, flow)];
  const file = name !== "dora" && moduleFile(dotted, folders, flow.setting.files);
  return file ? { file, folder: pythonPackageAbove(file, projectOf(flow))?.folder } : undefined;
}

function followedLink({ run }: MissingModule, flow: Flow): string | undefined {
  const link = run.interpreter.followedLink;
  if (!link) return undefined;
  const activate = pasted(activateCommand(dirname(dirname(link)), flow));
  return `${flow.dora.name} follows the link ${quoted(flow.setting.files.nameOf(link))} out of its environment. Write \`path: python\`, and run ${activate}.`;
}

function environmentWith({ run, name }: MissingModule, flow: Flow): PythonRun | undefined {
  return inactiveRunsOf(run).find(
    (there) =>
      there.inquiry.modules.get(name)?.()?.is === "found" &&
      (name !== "dora" || doraModuleOf(there, flow)?.is === "dora-rs"),
  );
}

/** For an environment of the project that `has` what the node needs. */
export function activationHint({ facts }: PythonRun, has: string, flow: Flow): string {
  const flag = machineOf(flow).namedPython ? ", and leave out `--python`" : "";
  const environment = quoted(flow.setting.files.nameOf(facts.prefix));
  return `The project's ${environment} has ${has}, and is not active. Run ${pasted(activateCommand(facts.prefix, flow))}${flag}.`;
}

/** What a build installs brings its own dependencies, so any missing module may come with it. */
function build(missing: MissingModule, flow: Flow): string | undefined {
  const { run } = missing;
  const { distributions, folders } = installedByBuilds(run, flow);
  const folder = projectCopyOf(missing, flow)?.folder;
  const isPending = [...distributions].some((each) => !installedVersion(each, run, flow));
  if (folder ? !folders.has(folder) : !isPending || adviceInPlaceOfInstall(missing.name)) return undefined;
  return `The graph's \`build\` installs packages that this Python does not have yet. Run ${pasted(buildCommand(flow))}.`;
}

function runToInstall(words: string, { interpreter, facts }: PythonRun, flow: Flow): string {
  const command = pasted(installCommand(words, interpreter, facts, flow));
  if (interpreter.chosenBy !== "dora") return command;
  return `${command}, and install it in the node's \`build\` too, since \`dora build\` makes this environment anew`;
}

/** The version of dora-rs that can talk to the `dora` that is here, or else to the one that the project uses. */
export function doraRequirement(flow: Flow): string {
  const version = machineOf(flow).dora?.version ?? flow.dora.version;
  return version.includes(".") ? `dora-rs==${version}` : "dora-rs";
}

function wrongDora({ run, name }: MissingModule, flow: Flow): string | undefined {
  const module = name === "dora" ? doraModuleOf(run, flow) : undefined;
  if (module?.is !== "other" || !module.origin) return undefined;
  const { origin, distribution } = module;
  const file = quoted(flow.setting.files.nameOf(origin.replace(/[\\/]__init__\.py$/, "")));
  if (!distribution) return `Rename ${file}: it hides the module of dora-rs.`;
  // Both write the same files, so to remove one damages the other.
  const both = installedVersion("dora-rs", run, flow) ? `${distribution} dora-rs` : distribution;
  const remove = `${pipCommand("uninstall", run.facts, flow)} ${both}`;
  return `Run ${pasted(`${remove} && ${installCommand(quote(doraRequirement(flow)), run.interpreter, run.facts, flow)}`)}.`;
}

function projectPackage(missing: MissingModule, flow: Flow): string | undefined {
  const copy = projectCopyOf(missing, flow);
  if (!copy) return undefined;
  const { file, folder } = copy;
  // A build backend seldom installs a single file that lies beside the graph.
  const isInPackage = file !== join(workingFolderOf(missing.run.program.node, flow), `${missing.name}.py`);
  if (folder && isInPackage)
    return `The package in ${quoted(flow.setting.files.nameOf(folder))} is not installed. Run ${runToInstall(`-e ${pathWord(folder, flow)}`, missing.run, flow)}.`;
  const root = join(file.replace(/[\\/]__init__\.py$/, ""), ...missing.dotted.split(".").map(() => ".."));
  const value = withSlashes(relative(workingFolderOf(missing.run.program.node, flow), root)) || ".";
  return `It is a module of the project. Add ${quoted(`PYTHONPATH: ${value}`)} to the node's \`env\`.`;
}

/** One command for all that the node's package or `build` asks for and its Python lacks. */
function declaredRequirements(missing: MissingModule, flow: Flow): string | undefined {
  const { run } = missing;
  const absent = requirementsOf(run, flow).filter(({ name }) => !installedVersion(name, run, flow));
  const candidates = distributionNames(missing, flow);
  const declared = absent.find(({ name }) => candidates.includes(name));
  if (!declared) return undefined;
  const file = quoted(declared.file.name);
  if (declared.source !== "index") return `Install ${quoted(declared.name)} from the source that ${file} gives for it.`;
  const wanted = absent.filter((each) => each === declared || (isRequired(each, run, flow) && each.source === "index"));
  const words = wanted.map(({ name, specifier }) =>
    quote(name === "dora-rs" ? doraRequirement(flow) : name + specifier),
  );
  return `Run ${runToInstall([...new Set(words)].join(" "), run, flow)}.`;
}

function installation(missing: MissingModule, flow: Flow): string {
  const { run, name, dotted } = missing;
  const advice = adviceInPlaceOfInstall(name);
  if (advice) return advice;
  const candidates = distributionNames(missing, flow);
  const damaged = candidates.find((each) => installedVersion(each, run, flow));
  if (damaged) {
    const requirement = quote(`${damaged}==${installedVersion(damaged, run, flow)}`);
    const command = pasted(`${pipCommand("install", run.facts, flow)} --force-reinstall --no-deps ${requirement}`);
    return `${quoted(damaged)} is installed without this module. Check the import's spelling, or run ${command}.`;
  }
  const known = name === "dora" ? doraRequirement(flow) : distributionsOf(dotted)?.[0];
  const command = runToInstall(quote(known ?? candidates[0] ?? name), run, flow);
  if (known) return `Run ${command}.`;
  // Anyone can publish a distribution under the name of a misspelt import.
  return `Check the import's spelling and the name of its distribution. If that has the same name, run ${command}.`;
}

/** Whether to install one missing module brings the other as its dependency. */
function brings(one: MissingModule, other: MissingModule, flow: Flow): boolean {
  if (one.name === "dora") return other.name === "pyarrow";
  const folder = other.name === "dora" ? undefined : projectCopyOf(one, flow)?.folder;
  const needs = folder ? requirementsOfPackage(folder, flow.setting.files) : [];
  return needs.some((each) => isRequired(each, one.run, flow) && distributionNames(other, flow).includes(each.name));
}

function installing(missing: MissingModule, flow: Flow): string {
  return (
    wrongDora(missing, flow) ??
    build(missing, flow) ??
    projectPackage(missing, flow) ??
    declaredRequirements(missing, flow) ??
    installation(missing, flow)
  );
}

/** Modules that get the same hint are missing for one reason. */
export function cureFor(missing: MissingModule, flow: Flow): string {
  const inactive = environmentWith(missing, flow);
  const cure = followedLink(missing, flow) ?? (inactive && activationHint(inactive, "what is missing", flow));
  if (cure) return cure;
  const all = missingModulesIn(missing.run, flow);
  // Where another hint activates an environment, the rest must be installed there.
  const run = all.map((each) => environmentWith(each, flow)).find(Boolean) ?? missing.run;
  const bringer = run === missing.run ? all.find((other) => brings(other, missing, flow)) : undefined;
  return installing({ ...(bringer ?? missing), run }, flow);
}
