// The machine that the examples and fixtures of `preflight` are judged on, so that they behave the same everywhere.
import { join, resolve } from "node:path";
import type { Host } from "../host/host";
import { overlay } from "../host/overlay";
import { isStandardModule } from "../project/python/standard-library";
import type { ModuleAnswer, ModuleQuestion, Probes } from "../source/probes";

const PREFIX = resolve("/graphvet-example");
const SITE = join(PREFIX, "site-packages");
const DISTRIBUTIONS = [
  { name: "dora-rs", module: "dora", version: "1.0.0" },
  { name: "numpy", module: "numpy", version: "2.1.0" },
];

function findModule({ name }: ModuleQuestion): ModuleAnswer {
  if (DISTRIBUTIONS.some(({ module }) => module === name)) return { is: "found", origin: join(SITE, `${name}.py`) };
  return isStandardModule(name) ? { is: "found", origin: null } : { is: "missing", name };
}

const PROBES: Probes = {
  doraVersion: () => ({ version: "1.0.0" }),
  uvPython: () => ({ path: null }),
  python: ({ path }, { modules, sources }) => ({
    facts: {
      version: "3.12.0",
      executable: path,
      prefix: PREFIX,
      searchPath: [SITE],
      isExternallyManaged: false,
      hasPip: true,
      hasEnsurepip: true,
    },
    modules: modules.map(findModule),
    sources: sources.map(() => ({ is: "valid" })),
  }),
  device: (path) =>
    path === "/dev/video0" ? { mayReadAndWrite: true, group: "video", groupMayReadAndWrite: true } : undefined,
};

/** `explain` describes this machine. It has the files of `host`, and starts no program. */
export function exampleMachine(host: Host): Host {
  const files = new Map([
    ...["dora", "python", "dora.exe", "python.exe"].map((name) => [join(PREFIX, name), ""] as const),
    ...DISTRIBUTIONS.map(
      ({ name, version }) =>
        [join(SITE, `${name}-${version}.dist-info`, "METADATA"), `Name: ${name}\nVersion: ${version}\n`] as const,
    ),
  ]);
  const machine: Host = {
    ...host,
    variable: (name) => (name === "PATH" ? PREFIX : undefined),
    isExecutable: (path) => files.has(path) || host.isExecutable(path),
    probes: () => PROBES,
  };
  return overlay(machine, files);
}
