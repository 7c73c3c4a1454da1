// Commands for a hint, which work as they are pasted into a shell in the working directory.
import { dirname, join } from "node:path";
import { quote } from "shlex";
import { isUnknown } from "../../project/unknown";
import type { PythonFacts } from "../../source/probes";
import type { Flow } from "../model";
import { buildOf } from "../project/builds";
import { commandIn, commandOnPath, isEnvironment, machineOf, pythonIn, uvOf, uvPipEnvironment } from "./environments";
import { hasOwnEnvironment, type Interpreter } from "./interpreter";
import { interpreterOfScript } from "./shebang";

/** Unlike `quoted`, this never cuts its text short. */
export const pasted = (command: string): string => `\`${command}\``;

/** A shell takes a word without a slash for a command, and pip for the name of a distribution. */
export function pathWord(path: string, { setting }: Flow): string {
  const name = setting.files.nameOf(path);
  return quote(name.startsWith("-") || !/[\\/]|^\./.test(name) ? `./${name}` : name);
}

export function activateCommand(prefix: string, flow: Flow): string {
  if (flow.setting.platform === "win32") return pathWord(join(prefix, "Scripts", "activate"), flow);
  return `. ${pathWord(join(prefix, "bin", "activate"), flow)}`;
}

/** For a Python that takes no packages: makes `.venv` from it, unless that is there, and activates it. */
function newEnvironmentCommand(facts: PythonFacts, flow: Flow): string {
  const prefix = join(flow.setting.cwd, ".venv");
  const python = pathWord(facts.executable, flow);
  const make = uvOf(flow) ? `uv venv --seed --allow-existing --python ${python}` : `${python} -m venv .venv`;
  return `${flow.setting.files.kind(prefix) ? "" : `${make} && `}${activateCommand(prefix, flow)}`;
}

function managerCommand({ tool, project }: NonNullable<Interpreter["manager"]>, words: string, flow: Flow): string {
  const isHere = project === flow.setting.cwd;
  const folder = pathWord(project, flow);
  if (tool === "uv") return `uv add ${isHere ? "" : `--project ${folder} `}${words.replace(/^-e /, "--editable ")}`;
  if (tool === "poetry") return `poetry ${isHere ? "" : `-C ${folder} `}add ${words}`;
  return `pixi add ${isHere ? "" : `--manifest-path ${folder} `}--pypi ${words}`;
}

/** The words that start pip's `verb` for this Python. */
export function pipCommand(verb: "install" | "uninstall", facts: PythonFacts, flow: Flow): string {
  const python = pathWord(facts.executable, flow);
  const withPip = `${python} -m pip ${verb}${verb === "uninstall" ? " -y" : ""}`;
  if (facts.hasPip) return withPip;
  if (!uvOf(flow) && facts.hasEnsurepip) return `${python} -m ensurepip && ${withPip}`;
  return `uv pip ${verb} --python ${python}`;
}

/** `words` are pip's: quoted requirements, or `-e` and a folder. */
export function installCommand(
  words: string,
  interpreter: Pick<Interpreter, "manager" | "chosenBy">,
  facts: PythonFacts,
  flow: Flow,
): string {
  const { manager, chosenBy } = interpreter;
  if (manager && commandOnPath(manager.tool, flow)) return managerCommand(manager, words, flow);
  const install = pipCommand("install", facts, flow);
  if (!facts.isExternallyManaged) return `${install} ${words}`;
  if (chosenBy !== "shell") return `${install} --break-system-packages ${words}`;
  return `${newEnvironmentCommand(facts, flow)} && ${uvOf(flow) ? "uv" : "python -m"} pip install ${words}`;
}

function factsOf(path: string | undefined, flow: Flow): PythonFacts | undefined {
  const facts = path && machineOf(flow).python({ path, variables: {} }).facts();
  return typeof facts === "object" ? facts : undefined;
}

/** The one that `pip` installs for. */
export function pythonOnPath(flow: Flow): string | undefined {
  return machineOf(flow).namedPython?.path ?? commandOnPath("python3", flow) ?? commandOnPath("python", flow);
}

/** `uv pip` needs a virtual environment. `pip` must be in the active one, and refuses a Python that the system owns. */
function stepsBeforeBuild(flow: Flow): string[] {
  const programs = flow.localPrograms.filter((each) => !each.node.isRemote && !hasOwnEnvironment(each, flow));
  const steps = programs.flatMap((program) => buildOf(program, flow).steps.map((step) => ({ program, ...step })));
  const install = steps.find(({ line }) => /^\s*(uv\s+pip|pip3?)\s/.test(line));
  const isMadeByBuild = steps.some(({ line }) => /\b(venv|uv sync)\b/.test(line));
  const facts = install && !isMadeByBuild ? factsOf(pythonOnPath(flow), flow) : undefined;
  if (!install || !facts) return [];
  if (machineOf(flow).usesUv || /^\s*uv\s/.test(install.line)) {
    const found = uvPipEnvironment(install.program.node.workingFolder, flow);
    return found && (isUnknown(found) || isEnvironment(found.python, flow)) ? [] : [newEnvironmentCommand(facts, flow)];
  }
  const python = facts.isExternallyManaged ? pythonIn(join(flow.setting.cwd, ".venv"), flow) : facts.executable;
  const lacksPip = isEnvironment(python, flow) && !commandIn(python, "pip", flow);
  const word = pathWord(python, flow);
  const addPip = facts.hasEnsurepip ? `${word} -m ensurepip --default-pip` : `uv pip install --python ${word} pip`;
  return [...(facts.isExternallyManaged ? [newEnvironmentCommand(facts, flow)] : []), ...(lacksPip ? [addPip] : [])];
}

export function buildCommand(flow: Flow): string {
  const { name } = flow.tree.file;
  const build = `dora build ${quote(name.startsWith("-") ? `./${name}` : name)}${machineOf(flow).usesUv ? " --uv" : ""}`;
  return [...stepsBeforeBuild(flow), build].join(" && ");
}

/** The command that puts a `dora` of this version on PATH. Without a version, the newest. */
export function doraInstallation(version: string | undefined, flow: Flow): string {
  const { dora } = machineOf(flow);
  const words = quote(version ? `dora-rs-cli==${version}` : "dora-rs-cli");
  const script = dora && interpreterOfScript(dora.path, flow.setting.files);
  const owner = typeof script === "object" ? script.python : undefined;
  if (owner && uvOf(flow) && flow.setting.files.kind(join(dirname(dirname(owner)), "uv-receipt.toml")))
    return `uv tool install ${words}`;
  const onPath = pythonOnPath(flow);
  // An active environment's commands come first on PATH, so a `dora` installed there hides any other.
  const python = !dora || (onPath && isEnvironment(onPath, flow)) ? onPath : owner;
  const facts = factsOf(python, flow);
  if (facts) return installCommand(words, { chosenBy: python === onPath ? "shell" : "graph" }, facts, flow);
  return `cargo install dora-cli --locked${version ? ` --version ${quote(version.replace(/(?<=\d)rc/, "-rc."))}` : ""}`;
}
