// The likeliest way to give a node a module that it lacks.
import { dirname, join } from "node:path";
import { quote } from "shlex";
import { names, quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import type { Requirement } from "../../project/dependencies/dependency";
import { editableFolderOf } from "../../project/python/installed";
import { relativePath } from "../../source/files";
import { memoize } from "../../source/memo";
import { derived, type Flow } from "../model";
import {
  doraModuleOf,
  environmentKey,
  foundFileName,
  inactiveRunsOf,
  installedVersion,
  type PythonRun,
} from "./answers";
import { activateCommand, buildCommand, installCommand, pasted, pathWord, pipCommand } from "./commands";
import { adviceInPlaceOfInstall, distributionsOf } from "./distributions";
import { machineOf } from "./environments";
import {
  distributionNames,
  isDependencyOf,
  type MissingModule,
  missingModulesIn,
  missingModulesOf,
  projectCopyOf,
  requirementFor,
} from "./missing-modules";
import { isSatisfiable } from "./ranges";
import { installedByBuilds } from "./requirements";

const MOST_NAMES = 5;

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

const missingByEnvironment = derived((flow) => groupBy(missingModulesOf(flow), ({ run }) => environmentKey(run)));

/** For a hint that is about all that an environment lacks. */
const perEnvironment = <T>(compute: (run: PythonRun, lacks: readonly MissingModule[], flow: Flow) => T) =>
  memoize(
    (run: PythonRun, flow: Flow) => compute(run, missingByEnvironment(flow).get(environmentKey(run)) ?? [], flow),
    (run, flow) => [flow, environmentKey(run)],
  );

const pendingBuild = perEnvironment((run, lacks, flow): string | undefined => {
  const { distributions } = installedByBuilds(run, flow);
  const pending = [...distributions].filter((each) => !installedVersion(each, run, flow));
  if (pending.length === 0) return undefined;
  const unnamed = lacks
    .filter((each) => !adviceInPlaceOfInstall(each.name) && !projectCopyOf(each, flow).package)
    .map((each) => distributionNames(each, flow))
    .flatMap((candidates) => (candidates.some((each) => distributions.has(each)) ? [] : candidates.slice(0, 1)));
  const rest = unnamed.length > 0 ? ` If that is not enough, the build may also need ${names(new Set(unnamed))}.` : "";
  return `The graph's \`build\` installs ${names(pending, "and", MOST_NAMES)}, and has not run for this Python. Run ${pasted(buildCommand(flow))}.${rest}`;
});

/** What a build installs brings its own dependencies, so any missing module may come with it. */
function build(missing: MissingModule, flow: Flow): string | undefined {
  const folder = projectCopyOf(missing, flow).package;
  const isElsewhere = folder && !installedByBuilds(missing.run, flow).folders.has(folder);
  return isElsewhere ? undefined : pendingBuild(missing.run, flow);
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
  const file = foundFileName(origin.replace(/[\\/]__init__\.py$/, ""), run, flow);
  if (!distribution) return `Rename ${file}: it hides the module of dora-rs.`;
  // Both write the same files, so to remove one damages the other.
  const both = installedVersion("dora-rs", run, flow) ? `${distribution} dora-rs` : distribution;
  const remove = `${pipCommand("uninstall", run.facts, flow)} ${both}`;
  return `Run ${pasted(`${remove} && ${installCommand(quote(doraRequirement(flow)), run.interpreter, run.facts, flow)}`)}.`;
}

function projectPackage(missing: MissingModule, flow: Flow): string | undefined {
  const { file, package: folder } = projectCopyOf(missing, flow);
  if (folder)
    return `A package of the project is not installed. Run ${runToInstall(`-e ${pathWord(folder, flow)}`, missing.run, flow)}.`;
  if (!file) return undefined;
  const root = join(file.replace(/[\\/]__init__\.py$/, ""), ...missing.dotted.split(".").map(() => ".."));
  const value = relativePath(missing.run.program.node.workingFolder, root) || ".";
  return `It is a module of the project. Add ${quoted(`PYTHONPATH: ${value}`)} to the node's \`env\`.`;
}

function wordFor({ name, specifier }: Requirement, flow: Flow): string {
  return quote(name === "dora-rs" ? doraRequirement(flow) : name + (isSatisfiable(specifier) ? specifier : ""));
}

/** One command for all the missing modules of an environment that a package or a `build` asks for. */
function declaredRequirements(missing: MissingModule, flow: Flow): string | undefined {
  const own = requirementFor(missing, flow);
  if (!own) return undefined;
  if (own.source !== "index")
    return `Install ${quoted(own.name)} from the source that ${quoted(own.file.name)} gives for it.`;
  const words = new Set([...declaredWords(missing.run, flow), wordFor(own, flow)]);
  return `Run ${runToInstall([...words].join(" "), missing.run, flow)}.`;
}

const declaredWords = perEnvironment((_, lacks, flow): Set<string> => {
  const declared = lacks.flatMap((each) =>
    projectCopyOf(each, flow).package ? [] : (requirementFor(each, flow) ?? []),
  );
  return new Set(declared.flatMap((each) => (each.source === "index" ? wordFor(each, flow) : [])));
});

/** The distribution has a record, and not the module. */
function reinstallation(missing: MissingModule, flow: Flow): string | undefined {
  const { run } = missing;
  const { files } = flow.setting;
  const name = distributionNames(missing, flow).find((each) => installedVersion(each, run, flow));
  if (!name) return undefined;
  const version = installedVersion(name, run, flow);
  const record = `${name.replaceAll("-", "_")}-${version}.dist-info`;
  // An index may have a stranger's distribution under the name of a local one.
  const [folder] = run.facts.searchPath.flatMap((site) => editableFolderOf(join(site, record), files) ?? []);
  if (folder)
    return `${quoted(name)} was installed from ${quoted(files.nameOf(folder))}, which does not have this module now. If that folder has moved, install it again from its new place.`;
  const command = `${pipCommand("install", run.facts, flow)} --force-reinstall --no-deps ${quote(`${name}==${version}`)}`;
  return `${quoted(name)} is installed without this module. Check the import's spelling, or run ${pasted(command)}.`;
}

function installation(missing: MissingModule, flow: Flow): string {
  const { run, name, dotted } = missing;
  const known = name === "dora" ? doraRequirement(flow) : distributionsOf(dotted)?.[0];
  const command = runToInstall(quote(known ?? distributionNames(missing, flow)[0] ?? name), run, flow);
  if (known) return `Run ${command}.`;
  // Anyone can publish a distribution under the name of a misspelt import.
  return `Check the import's spelling and the name of its distribution. If that has the same name, run ${command}.`;
}

function installing(missing: MissingModule, flow: Flow): string {
  return (
    adviceInPlaceOfInstall(missing.name) ??
    wrongDora(missing, flow) ??
    build(missing, flow) ??
    projectPackage(missing, flow) ??
    declaredRequirements(missing, flow) ??
    reinstallation(missing, flow) ??
    installation(missing, flow)
  );
}

/** Modules that get the same hint are missing for one reason. */
export function installHintFor(missing: MissingModule, flow: Flow): string {
  const inactive = environmentWith(missing, flow);
  const hint = followedLink(missing, flow) ?? (inactive && activationHint(inactive, "what is missing", flow));
  if (hint) return hint;
  const all = missingModulesIn(missing.run, flow);
  // Where another hint activates an environment, the rest must be installed there.
  const run = all.map((each) => environmentWith(each, flow)).find(Boolean) ?? missing.run;
  if (run !== missing.run) return installing({ ...missing, run }, flow);
  return installing(all.find((other) => isDependencyOf(missing, other, flow)) ?? missing, flow);
}
