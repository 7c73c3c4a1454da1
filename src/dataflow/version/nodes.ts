// What the packages and the build of each node claim about dora.
import { dirname, join } from "node:path";
import type { LocalPackage } from "../../project/product";
import { isInside } from "../../source/files";
import { memoize } from "../../source/memo";
import type { Flow, LocalProgram, Program } from "../model";
import { condaEnvironmentOf } from "../programs";
import { buildOf } from "../project/builds";
import { packagesOf } from "../project/packages-of";
import { wrapperOf } from "../project/wrapper";
import type { Claim } from "./claim";

/** The readers of manifests and locks. A project that has none never loads them. */
export const claimReader = memoize(() => require("./claims-in-files") as typeof import("./claims-in-files"));

const claimsOfBuild = memoize(
  (program: Program, flow: Flow): Claim[] =>
    buildOf(program, flow).steps.flatMap(({ requirements = [], requirementFiles = [], index }) => [
      ...requirements.flatMap((word) => claimReader().claimsOfWord(word, (program.builds[index] ?? flow.tree).file)),
      ...requirementFiles.flatMap((path) => claimReader().claimsOfRequirementsFile(path, flow.setting.files)),
    ]),
  (program, flow) => [flow, buildOf(program, flow)],
);

function claimsOfPackages(program: LocalProgram, flow: Flow): Claim[] {
  const { files } = flow.setting;
  const packages = packagesOf(program, flow);
  // A command of a Python package that has a crate, as maturin builds it, talks to dora through that crate.
  const mayRunCrate = ({ folder }: LocalPackage): boolean =>
    packages.length === 1 && !program.isScript && !!files.kind(join(folder, "Cargo.toml"));
  return packages.flatMap((each) =>
    each.tool === "cargo"
      ? claimReader().claimsOfCrate(each.folder, files)
      : [
          ...claimReader().claimsOfPythonPackage(each.folder, each.uvLock, files),
          ...(mayRunCrate(each) ? claimReader().claimsOfMaturinCrate(each.folder, files) : []),
        ],
  );
}

/** What a program's packages and its build say. */
export const claimsOf = memoize((program: Program, flow: Flow): readonly Claim[] => [
  ...(program.origin === "file" ? claimsOfPackages(program, flow) : []),
  ...claimsOfBuild(program, flow),
]);

/** Names a node's Python environment. It is empty for the one that dora is started in. */
export function pythonEnvironmentOf(program: LocalProgram, flow: Flow): string {
  const { environment, environmentName, project, tool } = wrapperOf(program, flow) ?? {};
  const name = environmentName ?? condaEnvironmentOf(program);
  const home = environment ? dirname(environment) : project;
  // The environment of a folder around the graph may well be the active one.
  if (name === undefined && (!home || isInside(home, flow.folder))) return "";
  return environment ?? [tool === "conda" ? "" : project, name].join("\0");
}
