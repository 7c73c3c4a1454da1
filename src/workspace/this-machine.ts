// The machine as one run of `preflight` sees it. Each program is asked once, however many graphs there are.
import { dirname } from "node:path";
import type { FoundDora, ThisMachine } from "../dataflow/this-machine";
import type { Host } from "../host/host";
import { memoize } from "../source/memo";
import type { Probes, PythonCommand } from "../source/probes";
import { findCommand, findInterpreter, pastShim } from "./interpreter";
import { installed } from "./python";
import { pythonSession } from "./python-session";
import { siteFoldersBeside } from "./site-folders";
import type { Workspace } from "./workspace";

function findDora(host: Host, probes: Probes): FoundDora | undefined {
  const path = findCommand("dora", host);
  if (!path) return undefined;
  const answer = probes.doraVersion(pastShim(path, host));
  return typeof answer === "string"
    ? { path, version: undefined, problem: answer }
    : { path, version: answer.version, problem: undefined };
}

export const thisMachineOf = memoize((workspace: Workspace): ThisMachine => {
  const { options, usage, cwd } = workspace;
  const host = workspace.view();
  const probes = host.probes();
  return {
    usesUv: usage.preflight?.uv ?? false,
    namedPython: options.python ? findInterpreter(options.python, cwd, host) : undefined,
    dora: findDora(host, probes),
    findCommand(name, folder) {
      const path = findCommand(name, host);
      return path && pastShim(path, host, folder);
    },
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
