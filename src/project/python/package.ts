// The commands that installing a Python folder makes.
import { dirname, join, resolve } from "node:path";
import { quoted } from "../../findings/wording";
import { cached, type Files } from "../../source/files";
import { readBuildFile, readToml, Toml } from "../build-file";
import { readManifest } from "../cargo/manifest";
import { productOf, startOfTarget } from "../cargo/products";
import { usualSourceFolders } from "../code-start";
import type { Product } from "../product";
import { isUnknown, type Unknown } from "../unknown";
import { type EntryPoint, iniSection, splitAtEquals, startOfEntryPoint } from "./entry-points";

const MOST_COMMANDS = 1000;

export interface PythonPackage {
  readonly commands: readonly Product[];
  readonly sourceFolders: readonly string[];
}

interface Declared {
  readonly entryPoints: readonly EntryPoint[];
  readonly sourceFolders: readonly string[];
}

function declaredInPyproject(toml: Toml): Declared {
  const tool = toml.at("tool");
  const tables = [toml.at("project", "scripts"), toml.at("project", "gui-scripts"), tool.at("poetry", "scripts")];
  const referenceOf = (value: Toml) => value.text ?? value.at("reference").text ?? value.at("callable").text ?? "";
  const sourceFolders = [
    tool.at("setuptools", "package-dir", "").text,
    ...tool.at("setuptools", "packages", "find", "where").texts,
    ...tool.at("poetry", "packages").items.map((item) => item.at("from").text),
    ...tool.at("hatch", "build", "targets", "wheel", "packages").texts.map(dirname),
    tool.at("pdm", "build", "package-dir").text,
    tool.at("uv", "build-backend", "module-root").text,
    tool.at("maturin", "python-source").text,
  ];
  return {
    entryPoints: tables.flatMap((table) => table.entries).map(([name, value]) => [name, referenceOf(value)]),
    sourceFolders: sourceFolders.filter((folder) => folder !== undefined),
  };
}

function declaredInSetupCfg(text: string): Declared {
  const pairsIn = (section: string, key: string) =>
    (iniSection(text, section).get(key) ?? "").split("\n").filter(Boolean).map(splitAtEquals);
  return {
    entryPoints: ["console_scripts", "gui_scripts"].flatMap((key) => pairsIn("options.entry_points", key)),
    sourceFolders: pairsIn("options", "package_dir").flatMap(([name, folder]) => (name === "" ? [folder] : [])),
  };
}

/** `setup.py` is a program, so only the entry points that it spells out as one string are known. */
function declaredInSetupPy(text: string): Declared {
  const spelt = text.replace(/^[ \t]*#.*/gm, "").matchAll(/["']([\w.-]+) ?= ?([\w.]+:[\w.]+)["']/g);
  return { entryPoints: Array.from(spelt, ([, name = "", reference = ""]) => [name, reference]), sourceFolders: [] };
}

/** maturin builds a crate: its binaries become commands, and an entry point may lead into its library. */
function withCrate(commands: readonly Product[], manifestPath: string, files: Files): readonly Product[] {
  const manifest = readManifest(manifestPath, files);
  if (isUnknown(manifest)) return commands;
  const binaries = manifest.targets.filter(({ kind }) => kind === "bin").map((bin) => productOf(bin, manifest));
  const library = manifest.targets.find(({ kind }) => kind === "lib");
  const intoLibrary = (command: Product): Product => ({
    ...command,
    start(disk) {
      const start = command.start(disk);
      return library && isUnknown(start) ? startOfTarget(library, manifest, disk) : start;
    },
  });
  return commands.length > 0 ? commands.map(intoLibrary) : binaries;
}

function readPackage(folder: string, files: Files): PythonPackage | Unknown {
  const names = new Set(files.list(folder));
  const toml = names.has("pyproject.toml") ? readToml(join(folder, "pyproject.toml"), files) : new Toml(undefined);
  if (isUnknown(toml)) return toml;
  const declared = toml.exists ? [declaredInPyproject(toml)] : [];
  for (const [name, read] of [["setup.cfg", declaredInSetupCfg] as const, ["setup.py", declaredInSetupPy] as const]) {
    const file = names.has(name) ? readBuildFile(join(folder, name), files) : undefined;
    if (file && isUnknown(file)) return file;
    if (file) declared.push(read(file.text));
  }
  if (declared.length === 0) return { reason: `${quoted(files.nameOf(folder))} holds no Python package` };
  const named = declared.flatMap((each) => each.sourceFolders).map((each) => resolve(folder, each));
  const sourceFolders = [...new Set([...named, ...usualSourceFolders(folder, files)])];
  const commands = [...new Map(declared.flatMap((each) => each.entryPoints))].map(
    ([name, reference]): Product => ({
      name,
      isLibrary: false,
      tool: "python",
      folder,
      start: (disk) => startOfEntryPoint(reference, sourceFolders, disk),
    }),
  );
  if (commands.length > MOST_COMMANDS) return { reason: `${quoted(files.nameOf(folder))} has too many entry points` };
  if (toml.at("build-system", "build-backend").text !== "maturin") return { commands, sourceFolders };
  const manifestPath = resolve(folder, toml.at("tool", "maturin", "manifest-path").text ?? "Cargo.toml");
  return { commands: withCrate(commands, manifestPath, files), sourceFolders };
}

export function pythonPackageIn(folder: string, files: Files): PythonPackage | Unknown {
  return cached(files, `python package ${folder}`, (disk) => readPackage(folder, disk));
}
