// What the packages and the build of each node claim about dora, and the node API that it is thus built against.
import { dirname, join } from "node:path";
import type { Dependency } from "../../project/dependencies/dependency";
import { pyprojectIn } from "../../project/pyproject/manifest";
import { ifKnown } from "../../project/unknown";
import { isInside } from "../../source/files";
import { memoize } from "../../source/memo";
import { canTalk, type Version } from "../dora/releases";
import { derivedByProgram, type Flow, type LocalProgram, type Program } from "../model";
import { condaEnvironmentOf } from "../programs";
import { buildOf } from "../project/builds";
import { packagesOf } from "../project/packages-of";
import { wrapperOf } from "../project/wrapper";
import type { Claim } from "./claim";
import { claimsOfCrate, claimsOfPythonPackage, claimsOfRequirementsFile, claimsOfWord } from "./claims-in-files";

const claimsOfBuild = memoize(
  (program: Program, flow: Flow): Claim[] =>
    buildOf(program, flow).steps.flatMap(({ requirements = [], requirementFiles = [], index }) => [
      ...requirements.flatMap((word) => claimsOfWord(word, (program.builds[index] ?? flow.tree).file)),
      ...requirementFiles.flatMap((path) => claimsOfRequirementsFile(path, flow.setting.files)),
    ]),
  (program, flow) => [flow, buildOf(program, flow)],
);

function claimsOfPackages(program: LocalProgram, flow: Flow): Claim[] {
  const { files } = flow.setting;
  const packages = packagesOf(program, flow);
  // A command of a Python package that has a crate, as maturin builds it, talks to dora through that crate.
  const runsCrate = (folder: string): boolean =>
    packages.length === 1 &&
    !program.isScript &&
    !!files.kind(join(folder, "Cargo.toml")) &&
    ifKnown(pyprojectIn(folder, files))?.backend === "maturin";
  return packages.flatMap(({ tool, folder, uvLock }) => [
    ...(tool === "python" ? claimsOfPythonPackage(folder, uvLock, files) : []),
    ...(tool === "cargo" || runsCrate(folder) ? claimsOfCrate(folder, files) : []),
  ]);
}

/** What a program's packages and its build say. */
export const claimsOf = memoize((program: Program, flow: Flow): readonly Claim[] => [
  ...(program.origin === "file" ? claimsOfPackages(program, flow) : []),
  ...claimsOfBuild(program, flow),
]);

/** Names a node's Python environment. It is empty for the one that dora is started in. */
function pythonEnvironmentOf(program: LocalProgram, flow: Flow): string {
  const { environment, environmentName, project, tool } = wrapperOf(program, flow) ?? {};
  const name = environmentName ?? condaEnvironmentOf(program);
  const home = environment ? dirname(environment) : project;
  // The environment of a folder around the graph may well be the active one.
  if (name === undefined && (!home || isInside(home, flow.folder))) return "";
  return environment ?? [tool === "conda" ? "" : project, name].join("\0");
}

export interface NodeApi {
  readonly program: LocalProgram;
  readonly language: "rust" | "python";
  /** Python nodes with the same text here share one `dora-rs`. */
  readonly environment: string;
  /** It is built against one of these. A range leaves several, and so does a checkout. */
  readonly versions: readonly Version[];
  /** Where that is written; see `placeOfDependency`. */
  readonly dependency: Dependency;
}

const versionsOf = ({ versions, ahead }: Claim): Version[] => [...versions, ...ahead];

/** The versions that all the lists allow. Where they contradict each other, any of them may be installed last. */
export function commonVersions(lists: readonly (readonly Version[])[]): Version[] {
  const all = [...new Map(lists.flat().map((version) => [version.text, version])).values()];
  const common = all.filter((version) => lists.every((list) => list.some((each) => canTalk(each, version))));
  return common.length > 0 ? common : all;
}

/** The CLI's package and the operator API do not talk to the daemon, so they say nothing here. */
export const nodeApisOf = derivedByProgram((program, flow): NodeApi | undefined => {
  const claims = claimsOf(program, flow);
  const ofCrate = claims.filter(({ dependency }) => dependency.name.startsWith("dora-node-api"));
  const own = ofCrate.length > 0 ? ofCrate : claims.filter(({ dependency }) => dependency.name === "dora-rs");
  // A range that allows no version that we know proves nothing.
  const known = own.filter(({ versions }) => versions.length > 0);
  const [narrowest] = known.toSorted((a, b) => a.versions.length - b.versions.length);
  if (!narrowest) return undefined;
  const { dependency } = narrowest;
  const language = ofCrate.length > 0 ? "rust" : "python";
  const versions = commonVersions(known.map(versionsOf));
  return { program, language, environment: pythonEnvironmentOf(program, flow), versions, dependency };
});
