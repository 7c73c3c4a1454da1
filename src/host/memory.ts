import { unreadable } from "../source/decode";
import { nameFrom, under } from "../source/files";
import type { Host } from "./host";
import { overlay } from "./overlay";
import { record } from "./recorder";
import { contentStore } from "./store";

const notHere = (): string => "is not on this host";

/** A machine that has only these files, named from `/project`, and these variables. It has no Python and no git. */
export function memoryHost(files: Readonly<Record<string, string>>, env: Readonly<Record<string, string>> = {}): Host {
  const cwd = "/project";
  const nameOf = (path: string): string => nameFrom(cwd, path);
  const empty: Host = {
    cwd,
    platform: "linux",
    nameOf,
    variable: (name) => (Object.hasOwn(env, name) ? env[name] : undefined),
    read: (path, options) =>
      unreadable(path, options?.name ?? nameOf(path), "there is no such file", "Check the path."),
    readStart: () => undefined,
    digest: () => undefined,
    kind: (path) => (path === "/" || path === cwd ? "folder" : undefined),
    isExecutable: () => false,
    realPath: (path) => (path === "/" || path === cwd ? path : undefined),
    list: () => [],
    entries: () => undefined,
    recall: (_key, load) => record(empty, load),
    stored: contentStore(),
    searchPath: notHere,
    prepareSearchPath: async () => {},
    probes: () => ({ doraVersion: notHere, uvPython: notHere, python: notHere, device: () => undefined }),
    git: () => ({ ok: false, output: "", error: "git is not on this host" }),
    write(path) {
      throw new Error(`a host in memory cannot write ${path}`);
    },
  };
  return overlay(empty, new Map(Object.entries(files).map(([name, text]) => [under(cwd, name), text])));
}
