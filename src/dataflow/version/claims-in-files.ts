// The claims about dora in one package or folder.
import { join } from "node:path";
import { groupBy } from "../../graph/digraph";
import { crateRequirementsIn } from "../../project/dependencies/cargo";
import type { Locked, Requirement } from "../../project/dependencies/dependency";
import { lockedDependenciesOf, lockedVersionsOf, readPackageLock } from "../../project/dependencies/locks";
import { parseRequirement, requirementsInFile, requirementsOfPackage } from "../../project/dependencies/python";
import type { SourceFile } from "../../source/file";
import { caching, type Files } from "../../source/files";
import { type Claim, claimOfLock, claimOfRequirement, contradicts, DISTRIBUTIONS } from "./claim";

const MOST_IN_A_FILE = 32;
const PYTHON_LOCKS = ["uv.lock", "poetry.lock", "pdm.lock", "pixi.lock", "Pipfile.lock"];
const REQUIREMENTS_FILE = /^([\w.-]+[-_.])?requirements([-_.][\w.-]+)?\.(txt|in)$/;
const CRATES = [
  "dora-node-api",
  "dora-node-api-c",
  "dora-node-api-cxx",
  "dora-operator-api",
  "dora-operator-api-c",
  "dora-cli",
];

const aboutDora = (requirements: readonly Requirement[]): Requirement[] =>
  requirements.filter(({ name }) => DISTRIBUTIONS.includes(name)).slice(0, MOST_IN_A_FILE);

const claimsOfRequirements = (requirements: readonly Requirement[]): Claim[] =>
  requirements.flatMap((requirement) => claimOfRequirement(requirement) ?? []);

/** None from a stale lock: one in which some requirement is met by no entry of its name. */
function claimsOfLock(locked: readonly Locked[], requirements: readonly Requirement[]): Claim[] {
  const byName = groupBy(locked, ({ name }) => name);
  const isStale = requirements.some((each) => byName.get(each.name)?.every((entry) => contradicts(each, entry)));
  return isStale ? [] : [...byName.values()].flatMap((entries) => claimOfLock(entries) ?? []);
}

function lockedElseAsked(locked: readonly Locked[], requirements: readonly Requirement[]): Claim[] {
  const claims = claimsOfLock(locked, requirements);
  return claims.length > 0 ? claims : claimsOfRequirements(requirements);
}

function entriesOfLock(path: string, names: readonly string[], files: Files): Locked[] {
  const lock = readPackageLock(path, files);
  return lock ? names.flatMap((name) => lockedVersionsOf(name, lock)) : [];
}

/** The lock entry that a crate uses, else its range. */
export const claimsOfCrate = caching((folder: string, files: Files): readonly Claim[] => {
  const found = crateRequirementsIn(folder, CRATES, files);
  if (!found) return [];
  const lock = readPackageLock(found.lockPath, files);
  return lockedElseAsked(lock ? lockedDependenciesOf(found.crates, CRATES, lock) : [], found.requirements);
});

/** `lockPath` is the lock that the node's build or wrapper uses. pip uses none. */
export const claimsOfPythonPackage = caching((folder: string, lockPath: string | undefined, files: Files) => {
  const locked = lockPath ? entriesOfLock(lockPath, DISTRIBUTIONS, files) : [];
  return lockedElseAsked(locked, aboutDora(requirementsOfPackage(folder, files)));
});

export const claimsOfRequirementsFile = caching((path: string, files: Files): readonly Claim[] =>
  claimsOfRequirements(aboutDora(requirementsInFile(path, files))),
);

/** A word of a `pip install` line in `file`. */
export function claimsOfWord(word: string, file: SourceFile): Claim[] {
  const requirement = parseRequirement(word, file);
  return requirement ? claimsOfRequirements(aboutDora([requirement])) : [];
}

/** Two steps: the folder's locks, and then the manifests and requirements files that have no lock. */
export const claimsOfFolder = caching((folder: string, files: Files): readonly Claim[][] => {
  const names = files.list(folder);
  const cargo = names.includes("Cargo.toml") ? crateRequirementsIn(folder, CRATES, files) : undefined;
  const ofCargo = cargo?.requirements ?? [];
  const cargoLocked = claimsOfLock(entriesOfLock(join(folder, "Cargo.lock"), CRATES, files), ofCargo);

  const ofPython = aboutDora(requirementsOfPackage(folder, files));
  const pythonLocked = names
    .filter((name) => PYTHON_LOCKS.includes(name))
    .flatMap((name) => claimsOfLock(entriesOfLock(join(folder, name), DISTRIBUTIONS, files), ofPython));
  const lists = names.filter((name) => REQUIREMENTS_FILE.test(name)).map((name) => join(folder, name));
  const pythonAsked = (): Claim[] =>
    claimsOfRequirements(ofPython).concat(lists.flatMap((path) => claimsOfRequirementsFile(path, files)));
  const asked = [
    ...(cargoLocked.length > 0 ? [] : claimsOfRequirements(ofCargo)),
    ...(pythonLocked.length > 0 ? [] : pythonAsked()),
  ];
  return [[...cargoLocked, ...pythonLocked], asked];
});
