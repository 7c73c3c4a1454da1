// Which Python is the user's.
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Host } from "../host/host";
import { Unreadable } from "../source/file";
import { cached, upwardsFrom } from "../source/files";

const IN_ENVIRONMENT = ["bin/python3", "bin/python", "python3", "python", "Scripts/python.exe", "python.exe"];

export function findCommand(name: string, host: Host): string | undefined {
  const searchPath = host.variable("PATH") ?? "";
  const file = host.platform === "win32" ? `${name}.exe` : name;
  return cached(host, `command ${file}\0${searchPath}`, (files) => {
    // A relative entry would make the working directory a source of programs.
    const folders = searchPath.split(delimiter).filter((folder) => isAbsolute(folder));
    const home = folders.find((folder) => files.kind(join(folder, file)) === "file");
    return home && join(home, file);
  });
}

/** A pyenv shim is a shell script that takes longer than a whole validation, so we make its choice ourselves. */
export function pastShim(command: string, host: Host, from = host.cwd): string {
  if (basename(dirname(command)) !== "shims") return command;
  const home = dirname(dirname(command));
  const choices = [...upwardsFrom(from).map((folder) => join(folder, ".python-version")), join(home, "version")];
  const file = host.read(choices.find((path) => host.kind(path)) ?? join(home, "version"));
  const version = /^[\w.-]+/.exec(host.variable("PYENV_VERSION") || (file instanceof Unreadable ? "" : file.text))?.[0];
  // `3.13` stands for the latest `3.13.N`.
  const latest = host
    .list(join(home, "versions"))
    .filter((each) => each.startsWith(`${version}.`) && /^[\d.]+$/.test(each))
    .sort((a, b) => a.length - b.length)
    .at(-1);
  const programs = [version, latest].flatMap((each) =>
    each ? join(home, "versions", each, "bin", basename(command)) : [],
  );
  return programs.find((path) => host.kind(path) === "file") ?? command;
}

export interface Interpreter {
  /** What was asked for. */
  readonly name: string;
  readonly path: string | undefined;
}

export function findInterpreter(named: string | undefined, root: string, host: Host): Interpreter {
  const own = join(root, ".venv");
  const name =
    named || host.variable("VIRTUAL_ENV") || host.variable("CONDA_PREFIX") || (host.kind(own) ? own : undefined);
  const path = name && resolve(host.cwd, name);
  if (path && host.kind(path) === "folder") {
    return { name, path: IN_ENVIRONMENT.map((each) => join(path, each)).find((each) => host.kind(each) === "file") };
  }
  if (path && /[\\/]/.test(name)) return { name, path: host.kind(path) ? path : undefined };
  const command = findCommand(name ?? "python3", host);
  return { name: name ?? "python3", path: command && pastShim(command, host) };
}
