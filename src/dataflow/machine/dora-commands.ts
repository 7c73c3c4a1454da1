// The commands that run a graph's build and that install dora, each with the steps that this machine needs first.
import { dirname, join } from "node:path";
import { quote } from "shlex";
import { isUnknown } from "../../project/unknown";
import type { PythonFacts } from "../../source/probes";
import type { Flow } from "../model";
import { buildOf } from "../project/builds";
import { commandIn, commandOnPath, isEnvironment, machineOf, pythonIn, uvOf, uvPipEnvironment } from "./environments";
import { installCommand, newEnvironmentCommand, pathWord } from "./install-command";
import { hasOwnEnvironment } from "./interpreter";
import { interpreterOfScript } from "./shebang";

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
