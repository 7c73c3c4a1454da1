import { basename, isAbsolute, join, normalize } from "node:path";
import { COMMAND_LINE, type Commands } from "../../findings/commands";
import type { Fault } from "../../findings/rule";
import { names, quoted } from "../../findings/wording";
import { normalizedName } from "../../project/pyproject/name";
import { partAt } from "../../source/data";
import { ifReadable, type SourceFile, Unreadable } from "../../source/file";
import { type Files, realFileIn, under } from "../../source/files";
import { parseToml } from "../../source/toml";
import { scalarField } from "../../source/tree";
import { readYaml } from "../../source/yaml";
import { topOf } from "./file-names";
import { distributionOf, type Manifest } from "./manifest";
import { manifestReader } from "./manifest-file";

export const REGISTRY = { node: "(registry)" };

export interface Vocabulary {
  readonly file: SourceFile;
  readonly entries: ReadonlyMap<string, unknown>;
}

export interface Registry {
  readonly root: string;
  readonly manifests: ReadonlyMap<string, Manifest>;
  readonly vocabulary: Vocabulary | undefined;
  /** With any of these, no rule trusts the manifests. */
  readonly faults: readonly Fault[];
  readonly manifestFiles: number;
  /** The canonical name of each `pip:` source, in a faulty manifest too. */
  readonly distributions: readonly string[];
}

const asFault = ({ at, detail, hint }: Unreadable): Fault => ({ subject: REGISTRY, at, detail, hint });

/** A caller that prints only `detail` must still learn which manifest is broken. */
function manifestFault(problem: Unreadable): Fault {
  return { ...asFault(problem), detail: `in ${quoted(basename(problem.at.file.path))}, ${problem.detail}` };
}

export function absentRegistry(root: string, why?: Unreadable): Registry {
  const faults = why ? [asFault(why)] : [];
  return { root, manifests: new Map(), vocabulary: undefined, faults, manifestFiles: 0, distributions: [] };
}

function readVocabulary(path: string, files: Files): Vocabulary | Unreadable {
  const file = files.read(path);
  if (file instanceof Unreadable) {
    if (files.kind(path)) return file;
    const hint = "Write it, with a table for each schema name that holds `arrow` and `shape`.";
    return new Unreadable(file.at, "the registry has no vocabulary file", hint);
  }
  const tables = parseToml(file);
  return tables instanceof Unreadable ? tables : { file, entries: new Map(Object.entries(tables)) };
}

export const manifestFolder = (root: string): string => join(root, "registry", "manifests");
export const vocabularyPath = (root: string): string => join(root, "registry", "schema", "schemas.toml");

function manifestPaths(folder: string, files: Files): string[] {
  return files
    .list(folder)
    .filter((name) => /^[^.].*\.yaml$/.test(name))
    .map((name) => under(folder, name));
}

/** A guess from the text alone, for those who cannot wait for the parse. */
export function seemsToUsePip(root: string, files: Files): boolean {
  const usesPip = (path: string): boolean => /^source: *["']?pip:/m.test(ifReadable(files.read(path))?.text ?? "");
  return manifestPaths(manifestFolder(root), files).some(usesPip);
}

export const nameTheRoot = ({ option }: Commands): string =>
  `Name the folder that holds \`registry/\` with ${option("--root")}`;

export function loadRegistry(root: string, files: Files, commands = COMMAND_LINE): Registry {
  const folder = manifestFolder(root);
  const paths = manifestPaths(folder, files);
  if (paths.length === 0) {
    const at = topOf(folder, files);
    const hint = `${nameTheRoot(commands)}, or write a \`<node id>.yaml\` manifest there. For a project with no registry, run \`graphvet validate --no-registry\`.`;
    return absentRegistry(root, new Unreadable(at, `there is no manifest in ${quoted(files.nameOf(folder))}`, hint));
  }
  const vocabulary = readVocabulary(vocabularyPath(root), files);
  const read = manifestReader(root, files);
  const faults = [vocabulary, read].filter((part) => part instanceof Unreadable).map(asFault);
  const manifests = new Map<string, Manifest>();
  const distributions = new Set<string>();
  for (const path of paths) {
    const tree = readYaml(path, files);
    if (tree instanceof Unreadable) {
      faults.push(manifestFault(tree));
      continue;
    }
    const distribution = distributionOf(scalarField(tree, "source")?.text ?? "");
    if (distribution) distributions.add(normalizedName(distribution));
    const manifest = read instanceof Unreadable ? [] : read(tree);
    if (Array.isArray(manifest)) {
      for (const problem of manifest) {
        if (problem.at.file === tree.file) faults.push(manifestFault(problem));
        else if (problem.detail !== faults.at(-1)?.detail) faults.push(asFault(problem));
      }
      continue;
    }
    const twin = manifests.get(manifest.id);
    if (!twin) manifests.set(manifest.id, manifest);
    else {
      faults.push({
        subject: REGISTRY,
        at: partAt(tree, ["id"]),
        detail: `two manifests have the id ${quoted(manifest.id)}: ${names([twin.tree.file.path, path].map((each) => basename(each)))}`,
        hint: "Give each manifest the id that its file is named after.",
        related: [{ message: "the other one", at: partAt(twin.tree, ["id"]) }],
      });
    }
  }
  return {
    root,
    manifests,
    vocabulary: ifReadable(vocabulary),
    faults,
    manifestFiles: paths.length,
    distributions: [...distributions].sort(),
  };
}

/** The same, except that to have no manifest yet, and then no vocabulary either, is no fault. */
export function registryToExtend(root: string, files: Files): Registry {
  if (manifestPaths(manifestFolder(root), files).length > 0) return loadRegistry(root, files);
  const vocabulary = files.kind(vocabularyPath(root)) && readVocabulary(vocabularyPath(root), files);
  return vocabulary instanceof Unreadable ? absentRegistry(root, vocabulary) : { ...absentRegistry(root), vocabulary };
}

const FLEET_STAMP = /-a\d+$/;

export const withoutFleetStamp = (id: string): string => id.replace(FLEET_STAMP, "");

export function manifestFor(id: string, { manifests }: Pick<Registry, "manifests">): Manifest | undefined {
  return manifests.get(id) ?? manifests.get(withoutFleetStamp(id));
}

export function fleetStampOf(id: string): string {
  return FLEET_STAMP.exec(id)?.[0] ?? "";
}

/** The real path of a manifest's source, when that is a regular file inside the root. */
export function vettedFile({ source }: Manifest, root: string, files: Files): string | undefined {
  if (isAbsolute(source) || distributionOf(source) || /^\.\.([\\/]|$)/.test(normalize(source))) return undefined;
  return realFileIn(root, source, files);
}
