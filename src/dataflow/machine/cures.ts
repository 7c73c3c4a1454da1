// The likeliest way to give a node a module that it lacks.
import { dirname, relative } from "node:path";
import { quote } from "shlex";
import { quoted } from "../../findings/wording";
import { normalizedName } from "../../project/pyproject/name";
import { moduleFile } from "../../project/python/modules";
import { pythonPackageAbove } from "../../project/python/start/requires-python";
import { withSlashes } from "../../source/files";
import type { Flow } from "../model";
import { projectOf, workingFolderOf } from "../project/location";
import { doraModuleOf, installedVersion, type PythonRun } from "./answers";
import { adviceInPlaceOfInstall, distributionsOf } from "./distributions";
import { machineOf } from "./environments";
import {
  activateCommand,
  buildCommand,
  installCommand,
  newEnvironmentCommand,
  pasted,
  pathWord,
  pipCommand,
} from "./install-command";
import type { MissingModule } from "./missing-modules";
import { installedByBuilds, requirementsOf } from "./requirements";

export interface Cure {
  /** Modules with the same text here are missing for one reason. */
  readonly cause?: string;
  readonly hint: string;
}

const distributionNames = (module: string): string[] => (distributionsOf(module) ?? [module]).map(normalizedName);

/** The module's file in the project, and the package that it belongs to. */
function projectCopyOf(
  { run, name }: MissingModule,
  flow: Flow,
): { file: string; folder?: string | undefined } | undefined {
  const file =
    name !== "dora" &&
    moduleFile(name, run.code?.launch.start?.importFolders ?? run.code?.launch.installed ?? [], flow.setting.files);
  return file ? { file, folder: pythonPackageAbove(file, projectOf(flow))?.folder } : undefined;
}

function followedLink({ run }: MissingModule, flow: Flow): Cure | undefined {
  const link = run.interpreter.followedLink;
  if (!link) return undefined;
  const activate = pasted(activateCommand(dirname(dirname(link)), flow));
  return {
    cause: link,
    hint: `${flow.dora.name} follows the link ${quoted(flow.setting.files.nameOf(link))} out of its environment. Write \`path: python\`, and run ${activate}.`,
  };
}

function activation({ run, name }: MissingModule, flow: Flow): Cure | undefined {
  for (const [prefix, { modules, session }] of run.elsewhere) {
    const answer = session === run.inquiry.session ? undefined : modules.get(name)?.();
    if (answer?.is !== "found") continue;
    const facts = session.facts();
    if (typeof facts === "string") continue;
    if (
      name === "dora" &&
      doraModuleOf({ ...run, facts, inquiry: { modules, session, sources: [] } }, flow)?.is !== "dora-rs"
    )
      continue;
    const environment = quoted(flow.setting.files.nameOf(prefix));
    const flag = machineOf(flow).namedPython ? ", and leave out `--python`" : "";
    return {
      cause: prefix,
      hint: `The project's ${environment} has what is missing, and is not active. Run ${pasted(activateCommand(prefix, flow))}${flag}.`,
    };
  }
  return undefined;
}

function build(missing: MissingModule, flow: Flow): Cure | undefined {
  const { run, name } = missing;
  const { distributions, folders } = installedByBuilds(run, flow);
  const folder = projectCopyOf(missing, flow)?.folder;
  const isAskedFor = distributionNames(name).some(
    (each) => distributions.has(each) && !installedVersion(each, run, flow),
  );
  if (!isAskedFor && !(folder && folders.has(folder))) return undefined;
  const first = run.facts.isExternallyManaged ? `${newEnvironmentCommand(run.facts, flow)} && ` : "";
  return {
    cause: "build",
    hint: `A \`build\` installs what is missing, and has not run for this Python. Run ${pasted(first + buildCommand(flow))}.`,
  };
}

function runToInstall(words: string, { interpreter, facts }: PythonRun, flow: Flow): string {
  const command = pasted(installCommand(words, interpreter, facts, flow));
  if (interpreter.chosenBy !== "dora") return command;
  return `${command}, and install it in the node's \`build\` too, since \`dora build\` makes this environment anew`;
}

/** The version of dora-rs that can talk to the `dora` that is here. */
export function doraRequirement(flow: Flow): string {
  const version = machineOf(flow).dora?.version;
  return version ? `dora-rs==${version}` : "dora-rs";
}

function wrongDora({ run, name }: MissingModule, flow: Flow): Cure | undefined {
  const module = name === "dora" ? doraModuleOf(run, flow) : undefined;
  if (module?.is !== "other" || !module.origin) return undefined;
  const { origin, distribution } = module;
  const file = quoted(flow.setting.files.nameOf(origin.replace(/[\\/]__init__\.py$/, "")));
  if (!distribution) return { cause: origin, hint: `Rename ${file}: it hides the module of dora-rs.` };
  // Both write the same files, so to remove one damages the other.
  const both = installedVersion("dora-rs", run, flow) ? `${distribution} dora-rs` : distribution;
  const remove = `${pipCommand("uninstall", run.facts, flow)} ${both}`;
  return {
    hint: `Run ${pasted(`${remove} && ${installCommand(quote(doraRequirement(flow)), run.interpreter, run.facts, flow)}`)}.`,
  };
}

function projectPackage(missing: MissingModule, flow: Flow): Cure | undefined {
  const copy = projectCopyOf(missing, flow);
  if (!copy) return undefined;
  const { file, folder } = copy;
  if (folder)
    return {
      hint: `It is a module of the project. Run ${runToInstall(`-e ${pathWord(folder, flow)}`, missing.run, flow)}.`,
    };
  const root = dirname(file.replace(/[\\/]__init__\.py$/, ""));
  const value = withSlashes(relative(workingFolderOf(missing.run.program.node, flow), root)) || ".";
  return { hint: `It is a module of the project. Add ${quoted(`PYTHONPATH: ${value}`)} to the node's \`env\`.` };
}

function installation({ run, name }: MissingModule, flow: Flow): Cure {
  const advice = adviceInPlaceOfInstall(name);
  if (advice) return { cause: advice, hint: advice };
  const candidates = distributionNames(name);
  const damaged = candidates.find((each) => installedVersion(each, run, flow));
  if (damaged) {
    const requirement = quote(`${damaged}==${installedVersion(damaged, run, flow)}`);
    const command = pasted(`${pipCommand("install", run.facts, flow)} --force-reinstall --no-deps ${requirement}`);
    return {
      hint: `${quoted(damaged)} is installed without this module. Check the import's spelling, or run ${command}.`,
    };
  }
  if (name === "dora") return { hint: `Run ${runToInstall(quote(doraRequirement(flow)), run, flow)}.` };
  const declared = requirementsOf(run, flow).find((each) => candidates.includes(each.name));
  if (declared && declared.source !== "index")
    return {
      hint: `Install ${quoted(declared.name)} from the source that ${quoted(declared.file.name)} gives for it.`,
    };
  const known = declared ? declared.name + declared.specifier : distributionsOf(name)?.[0];
  if (known) return { hint: `Run ${runToInstall(quote(known), run, flow)}.` };
  // Anyone can publish a distribution under the name of a misspelt import.
  const guess = runToInstall(quote(name.replaceAll("_", "-")), run, flow);
  return {
    hint: `Check the import's spelling and the name of its distribution. If that has the same name, run ${guess}.`,
  };
}

export function cureFor(missing: MissingModule, flow: Flow): Cure {
  return (
    followedLink(missing, flow) ??
    activation(missing, flow) ??
    wrongDora(missing, flow) ??
    build(missing, flow) ??
    projectPackage(missing, flow) ??
    installation(missing, flow)
  );
}
