// Commands for a hint, which work as they are pasted into a shell in the working directory.
import { join } from "node:path";
import { quote } from "shlex";
import type { PythonFacts } from "../../source/probes";
import type { Flow } from "../model";
import { commandOnPath, uvOf } from "./environments";
import type { Interpreter } from "./interpreter";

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
export function newEnvironmentCommand(facts: PythonFacts, flow: Flow): string {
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
