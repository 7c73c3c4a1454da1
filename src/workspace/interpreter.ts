// Which Python is the user's.
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { Unreadable } from "../source/file";
import type { Files } from "../source/files";
import { upwardsFrom } from "./root";

const IN_ENVIRONMENT = ["bin/python3", "bin/python", "python3", "python", "Scripts/python.exe", "python.exe"];

export function findCommand(name: string, files: Files): string | undefined {
  // A relative entry would make the working directory a source of programs.
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return folders.map((folder) => join(folder, file)).find((path) => files.kind(path) === "file");
}

/** A pyenv shim is a shell script that takes longer than a whole validation, so we make its choice ourselves. */
function pastShim(command: string, cwd: string, files: Files): string {
  if (basename(dirname(command)) !== "shims") return command;
  const home = dirname(dirname(command));
  const choices = [...upwardsFrom(cwd).map((folder) => join(folder, ".python-version")), join(home, "version")];
  const file = files.read(choices.find((path) => files.kind(path)) ?? join(home, "version"));
  const version = /^[\w.-]+/.exec(process.env.PYENV_VERSION || (file instanceof Unreadable ? "" : file.text))?.[0];
  const chosen = version && join(home, "versions", version, "bin", basename(command));
  return chosen && files.kind(chosen) === "file" ? chosen : command;
}

export interface Interpreter {
  /** What was asked for. */
  readonly name: string;
  readonly path: string | undefined;
}

export function findInterpreter(named: string | undefined, root: string, cwd: string, files: Files): Interpreter {
  const own = join(root, ".venv");
  const name = named || process.env.VIRTUAL_ENV || process.env.CONDA_PREFIX || (files.kind(own) ? own : undefined);
  const path = name && resolve(cwd, name);
  if (path && files.kind(path) === "folder") {
    return { name, path: IN_ENVIRONMENT.map((each) => join(path, each)).find((each) => files.kind(each) === "file") };
  }
  if (path && /[\\/]/.test(name)) return { name, path: files.kind(path) ? path : undefined };
  const command = findCommand(name ?? "python3", files);
  return { name: name ?? "python3", path: command && pastShim(command, cwd, files) };
}
