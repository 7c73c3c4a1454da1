// One `pyproject.toml`.
import { dirname, join, resolve } from "node:path";
import { caching, type Files } from "../../source/files";
import { readToml, type Toml } from "../build-file";
import { isUnknown, type Unknown } from "../unknown";
import { normalizedName } from "./name";

export interface Pyproject {
  readonly folder: string;
  /** Normalised. None for a file that only lists a workspace or settings. */
  readonly name: string | undefined;
  /** The folders of modules that its build backend is told about. */
  readonly sourceFolders: readonly string[];
  readonly backend: string;
  /** uv installs the project itself, and not only its dependencies. */
  readonly isPackaged: boolean;
  readonly toml: Toml;
}

function sourceFoldersIn(tool: Toml): string[] {
  return [
    tool.at("setuptools", "package-dir", "").text,
    ...tool.at("setuptools", "packages", "find", "where").texts,
    ...tool.at("poetry", "packages").items.map((item) => item.at("from").text),
    ...tool.at("hatch", "build", "targets", "wheel", "packages").texts.map(dirname),
    tool.at("pdm", "build", "package-dir").text,
    tool.at("uv", "build-backend", "module-root").text,
    tool.at("maturin", "python-source").text,
  ].filter((folder) => folder !== undefined);
}

export const pyprojectIn = caching((folder: string, files: Files): Pyproject | Unknown => {
  const toml = readToml(join(folder, "pyproject.toml"), files);
  if (isUnknown(toml)) return toml;
  const name = toml.at("project", "name").text ?? toml.at("tool", "poetry", "name").text;
  const sourceFolders = sourceFoldersIn(toml.at("tool")).map((each) => resolve(folder, each));
  const backend = toml.at("build-system", "build-backend").text ?? "setuptools.build_meta";
  const { value: forUv } = toml.at("tool", "uv", "package");
  const isPackaged = typeof forUv === "boolean" ? forUv : toml.at("build-system").exists;
  return { folder, name: name && normalizedName(name), sourceFolders, backend, isPackaged, toml };
});
