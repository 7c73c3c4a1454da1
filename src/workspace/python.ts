// What a Python environment has installed, read from the records on its search path.

import { basename, delimiter, dirname, join, resolve } from "node:path";
import type { PythonEnvironment } from "../dataflow/registry/launchable";
import { quoted } from "../findings/wording";
import type { Host } from "../host/host";
import { siteFoldersIn } from "../project/pyproject/layout";
import { normalizedName } from "../project/pyproject/name";
import { ifReadable, Unreadable } from "../source/file";
import { cached, type Files } from "../source/files";
import type { Interpreter } from "./interpreter";

/** No installer writes there, and each check would list these long folders again. */
const isStandardLibrary = (folder: string): boolean => /\/lib(64)?\/python3\.\d+(\/lib-dynload)?$/.test(folder);

function pythonPathOf(host: Host): string[] {
  const folders = (host.variable("PYTHONPATH") ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(host.cwd, folder));
}

/** Worked out from the layout alone: a plain graph never starts an interpreter. */
export function siteFoldersBeside(program: string, host: Host): string[] {
  const folder = dirname(program);
  return siteFoldersIn(/^(bin|Scripts)$/.test(basename(folder)) ? dirname(folder) : folder, host);
}

export function siteFoldersFor(programs: readonly (string | undefined)[], host: Host): string[] {
  const sites = programs.flatMap((program) => (program ? siteFoldersBeside(program, host) : []));
  return [...new Set([...pythonPathOf(host), ...sites])];
}

/** A folder, and those that its `.pth` files add, as editable installs do. */
function withPathFiles(folder: string, files: Files): string[] {
  const pathFiles = files.list(folder).filter((name) => name.endsWith(".pth"));
  const lines = pathFiles.flatMap((name) => ifReadable(files.read(join(folder, name)))?.text.split(/\r?\n/) ?? []);
  const added = lines.filter((line) => !/^(#|import\s|\s*$)/.test(line));
  return [folder, ...added.map((line) => resolve(folder, line.trimEnd()))];
}

function versionIn(record: string, wanted: string, files: Files): string | undefined {
  const isFolder = files.kind(record) === "folder";
  const file = files.read(isFolder ? join(record, record.endsWith(".dist-info") ? "METADATA" : "PKG-INFO") : record);
  if (file instanceof Unreadable) return undefined;
  const header = (name: string): string | undefined => new RegExp(`^${name}:[ \\t]*(\\S+)`, "im").exec(file.text)?.[1];
  return normalizedName(header("Name") ?? "") === wanted ? header("Version") : undefined;
}

export function installed(wanted: readonly string[], folders: readonly string[], files: Files): Map<string, string> {
  const versions = new Map<string, string>();
  for (const folder of folders) {
    for (const entry of files.list(folder).filter((name) => /\.(dist|egg)-info$|^EGG-INFO$/.test(name))) {
      // The record of an egg is named by the folder that it lies in.
      const named = normalizedName(entry === "EGG-INFO" ? basename(folder) : entry);
      for (const name of wanted.filter((each) => !versions.has(each) && named.startsWith(`${each}-`))) {
        const version = versionIn(join(folder, entry), name, files);
        if (version) versions.set(name, version);
      }
    }
  }
  return versions;
}

export function pythonEnvironment(python: Interpreter, wanted: readonly string[], host: Host): PythonEnvironment {
  const { name, path } = python;
  if (!path) return { name, problem: `no Python was found as ${quoted(name)}`, versions: new Map() };
  const answer = host.searchPath(path);
  if (typeof answer === "string")
    return { name: path, problem: `the interpreter ${quoted(path)} ${answer}`, versions: new Map() };
  const extra = pythonPathOf(host);
  const versions = cached(host, `installed ${JSON.stringify([wanted, extra, answer])}`, (files) => {
    const sites = answer.filter((folder) => !isStandardLibrary(folder));
    return installed(wanted, [...extra, ...sites.flatMap((folder) => withPathFiles(folder, files))], files);
  });
  return { name: path, problem: undefined, versions };
}
