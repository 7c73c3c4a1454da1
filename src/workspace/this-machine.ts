// The machine as one run of `preflight` sees it. Each program is asked once, however many graphs there are.
import { delimiter, dirname, resolve } from "node:path";
import type { FoundDora, ThisMachine } from "../dataflow/this-machine";
import type { Host } from "../host/host";
import { memoize } from "../source/memo";
import type { Probes, PythonCommand } from "../source/probes";
import { findInterpreter, pastShim } from "./interpreter";
import { installed, siteFoldersBeside } from "./python";
import { pythonSession } from "./python-session";
import type { Workspace } from "./workspace";

/** As dora looks for a command. `validate` starts nothing from a relative entry of PATH, but dora does. */
function which(name: string, host: Host): string | undefined {
  const isWindows = host.platform === "win32";
  return (host.variable("PATH") ?? "")
    .split(delimiter)
    .flatMap((folder) => (folder ? resolve(host.cwd, folder, isWindows ? `${name}.exe` : name) : []))
    .find((path) => host.kind(path) === "file" && (isWindows || host.isExecutable(path)));
}

function findDora(host: Host, probes: Probes): FoundDora | undefined {
  const path = which("dora", host);
  if (!path) return undefined;
  const answer = probes.doraVersion(pastShim(path, host));
  return typeof answer === "string" ? { path, problem: answer } : { path, version: answer.version };
}

export const thisMachineOf = memoize((workspace: Workspace): ThisMachine => {
  const { options, usage, cwd } = workspace;
  const host = workspace.view();
  const probes = host.probes();
  return {
    usesUv: usage.preflight?.uv ?? false,
    namedPython: options.python ? findInterpreter(options.python, cwd, host) : undefined,
    dora: findDora(host, probes),
    findCommand: memoize(
      (name: string, folder: string) => {
        const path = which(name, host);
        return path && pastShim(path, host, folder);
      },
      (name, folder) => [name, folder],
    ),
    uvPython: memoize(probes.uvPython, (uv, folder) => [uv, folder]),
    device: memoize(probes.device),
    python: memoize(
      (command: PythonCommand) => pythonSession(command, probes),
      // `python` and `python3` of one environment are one interpreter. Two environments may link to the same file.
      ({ path, variables }) => [host.realPath(dirname(path)), host.realPath(path), JSON.stringify(variables)],
    ),
    versionsIn: memoize(
      (folders: readonly string[], names: readonly string[]) => installed(names, folders, host),
      (folders, names) => [JSON.stringify([folders, names])],
    ),
    siteFoldersBeside: (program) => siteFoldersBeside(program, host),
  };
});
