// The commands that installing a Python folder makes.
import { dirname, join, resolve } from "node:path";
import { quoted } from "../../findings/wording";
import { caching, type Files } from "../../source/files";
import { readBuildFile } from "../build-file";
import { manifestIn } from "../cargo/manifest";
import { productOf, startOfTarget } from "../cargo/products";
import { startOfEntryPoint } from "../imports/python-modules";
import type { Product } from "../product";
import { usualSourceFolders } from "../pyproject/layout";
import { type Pyproject, pyprojectIn } from "../pyproject/manifest";
import { normalizedName } from "../pyproject/name";
import { workspaceSourceFolders } from "../pyproject/workspace";
import { ifKnown, isUnknown, type Unknown } from "../unknown";
import { type Declared, declaredInPyproject, declaredInSetupCfg, declaredInSetupPy } from "./declared";

const MOST_COMMANDS = 1000;

export interface PythonPackage {
  readonly folder: string;
  readonly name: string | undefined;
  readonly commands: readonly Product[];
  readonly sourceFolders: readonly string[];
  /** Why it may have more commands than these. */
  readonly gap?: Unknown | undefined;
}

/** maturin builds a crate: its binaries become commands, and an entry point may lead into its library. */
function withCrate(commands: readonly Product[], { folder, toml }: Pyproject, files: Files): readonly Product[] {
  const path = resolve(folder, toml.at("tool", "maturin", "manifest-path").text ?? "Cargo.toml");
  const manifest = manifestIn(dirname(path), files);
  if (isUnknown(manifest)) return commands;
  const binaries = manifest.targets.filter(({ kind }) => kind === "bin").map((bin) => productOf(bin, manifest));
  const library = manifest.targets.find(({ kind }) => kind === "lib");
  const intoLibrary = (command: Product): Product => ({
    ...command,
    entryPoint: command.entryPoint && { ...command.entryPoint, isLayoutKnown: false },
    start(disk) {
      const start = command.start(disk);
      if (!library || !isUnknown(start)) return start;
      const inCrate = startOfTarget(library, manifest, disk);
      const entry = /:\s*(\w+)/.exec(command.entryPoint?.reference ?? "")?.[1];
      return entry ? { ...inCrate, entry } : inCrate;
    },
  });
  return commands.length > 0 ? commands.map(intoLibrary) : binaries;
}

/** `declared` is by the path of the package file. Of two commands with one name, the later one counts. */
function commandsOf(declared: ReadonlyMap<string, Declared>, owner: Omit<PythonPackage, "commands">): Product[] {
  const { folder, name: packageName, sourceFolders } = owner;
  const isLayoutKnown = [...declared.values()].every((each) => each.isLayoutKnown);
  const importFolders = (files: Files) => [...new Set([...sourceFolders, ...workspaceSourceFolders(folder, files)])];
  const commands = new Map<string, Product>();
  for (const [declaredIn, { entryPoints }] of declared) {
    for (const [name, reference] of entryPoints) {
      const entryPoint = { reference, declaredIn, sourceFolders, isLayoutKnown };
      const start = (files: Files) => startOfEntryPoint(reference, importFolders(files), files);
      commands.set(name, { name, isLibrary: false, tool: "python", folder, packageName, entryPoint, start });
    }
  }
  return [...commands.values()];
}

export const pythonPackageIn = caching((folder: string, files: Files): PythonPackage | Unknown => {
  const names = new Set(files.list(folder));
  const declared = new Map<string, Declared>();
  const pyproject = names.has("pyproject.toml") ? pyprojectIn(folder, files) : undefined;
  if (pyproject && isUnknown(pyproject)) return pyproject;
  if (pyproject) declared.set(join(folder, "pyproject.toml"), declaredInPyproject(pyproject));
  for (const [name, read] of [["setup.cfg", declaredInSetupCfg] as const, ["setup.py", declaredInSetupPy] as const]) {
    const file = names.has(name) ? readBuildFile(join(folder, name), files) : undefined;
    if (file && isUnknown(file)) return file;
    if (file) declared.set(join(folder, name), read(file.text));
  }
  const where = quoted(files.nameOf(folder));
  if (declared.size === 0)
    return { reason: `${where} holds no Python package; name the folder of its \`pyproject.toml\`` };
  const named = [...declared.values()].flatMap((each) => each.sourceFolders).map((each) => resolve(folder, each));
  const sourceFolders = [...new Set([...named, ...usualSourceFolders(folder, files)])];
  const written = [...declared.values()].find((each) => each.name)?.name;
  const name = written && normalizedName(written);
  const commands = commandsOf(declared, { folder, name, sourceFolders });
  if (commands.length > MOST_COMMANDS)
    return { reason: `${where} has too many entry points; name the script itself in \`path\`` };
  const open = [...declared].find(([, each]) => each.mayHaveMore);
  const gap = open && {
    reason: `${quoted(files.nameOf(open[0]))} may make commands that it does not spell out; list them under \`[project.scripts]\``,
  };
  const all = pyproject?.backend === "maturin" ? withCrate(commands, pyproject, files) : commands;
  return { folder, name, commands: all, sourceFolders, gap };
});

/** The commands of that name in the packages of these folders. */
export function commandsAmong(name: string, folders: readonly string[], files: Files): Product[] {
  const commands = folders.flatMap((folder) => ifKnown(pythonPackageIn(folder, files))?.commands ?? []);
  return commands.filter((command) => command.name === name);
}
