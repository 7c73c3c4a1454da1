// All the files of a project that a Python program may run. An extra file only costs a review, but a missing one can change unseen.
import { basename, dirname, join } from "node:path";
import type { Source } from "../../code/source";
import { names, quoted } from "../../findings/wording";
import { type CodeStart, enclosingSourceFolders } from "../../project/code-start";
import type { Project } from "../../project/folders";
import { readSource } from "../../project/imports";
import { PYTHON_PROJECT_FILES } from "../../project/pyproject/layout";
import { isStandardModule } from "../../project/python/standard-library";
import { findNamed, searchesAll } from "../../project/search";
import { ifReadable } from "../../source/file";
import type { Files } from "../../source/files";
import { unresolvedLoadsIn } from "./loaders";

export interface NodeFiles {
  readonly paths: readonly string[];
  /** Why code that the node runs may be missing from them. */
  gaps(): readonly string[];
}

/** A hash must cover more than a check needs to read. */
const MAX_FILES = 5000;
/** Levels of folders with no Python file, as in `acme/robots/arm/`. */
const DEEPEST_NAMESPACE = 5;
/** Python imports the first two by itself, and dora's API the others. */
const IMPLICIT_IMPORTS = ["sitecustomize", "usercustomize", "dora", "pyarrow", "numpy", "pandas", "yaml"];
/** Python prefers an extension module to the `.py` file of its name, and takes bytecode where there is none. */
const COMPILED_MODULE = /^(\w+)(?:\.[\w-]+)?\.(?:so|pyd|pyc)$/;

/** Files that run although the node's own code does not import them, since they take the place of another module. */
function shadowingFiles({ files: [script = ""], importFolders }: CodeStart, files: Files): string[] {
  // The script's folder comes before all others. Any other folder comes after the standard library and the packages.
  const takesPlace = (name: string, folder: string): boolean =>
    folder === dirname(script) ? IMPLICIT_IMPORTS.includes(name) || isStandardModule(name) : name.endsWith("customize");
  return importFolders.flatMap((folder) =>
    files
      .list(folder)
      .filter((entry) => takesPlace(entry.split(".")[0] ?? "", folder))
      .map((entry) => join(folder, entry, entry.includes(".") ? "" : "__init__.py"))
      .filter((path) => (path.endsWith(".py") || COMPILED_MODULE.test(basename(path))) && files.kind(path) === "file"),
  );
}

/** The names that the source imports, and for which it has no file. */
function unresolvedNames({ roots, modules }: Source): string[] {
  const isResolved = (name: string): boolean => roots.get(name)?.some((stem) => modules.get(stem)) ?? false;
  return [...roots.keys()].filter((name) => !isResolved(name) && !isStandardModule(name));
}

/** The modules and packages of this name that could be imported from the folder that holds them. */
function placesOf(name: string, project: Project): string[] {
  const { files } = project;
  const holdsPython = (folder: string, depth = DEEPEST_NAMESPACE): boolean =>
    (files.entries(folder) ?? []).some((entry) =>
      entry.kind === "folder" && depth > 0
        ? holdsPython(join(folder, entry.name), depth - 1)
        : entry.name.endsWith(".py"),
    );
  return [
    ...findNamed(`${name}.py`, "file", project),
    ...findNamed(name, "folder", project).filter((folder) => holdsPython(folder)),
  ].filter((path) => !files.kind(join(dirname(path), "__init__.py")));
}

const isInstallable = (path: string, files: Files): boolean =>
  enclosingSourceFolders(dirname(path), files).includes(dirname(path));

/** Follows imports into each package of the project that has the name, since any of them may be installed. */
function readWithOtherPackages(start: CodeStart, project: Project): Source {
  const importFolders = new Set(start.importFolders);
  const sought = new Set<string>();
  while (true) {
    const source = readSource({ ...start, importFolders: [...importFolders] }, project.files, MAX_FILES);
    const known = importFolders.size;
    for (const name of unresolvedNames(source).filter((each) => !sought.has(each))) {
      sought.add(name);
      for (const path of placesOf(name, project))
        if (isInstallable(path, project.files)) importFolders.add(dirname(path));
    }
    if (importFolders.size === known) return source;
  }
}

function compiledModules(source: Source, importFolders: readonly string[], files: Files): string[] {
  const stems = [...source.modules.keys()];
  const folders = new Set([...importFolders, ...stems, ...stems.map(dirname)]);
  const mayBeImported = (name: string): boolean =>
    name === "__init__" || source.files.some(({ text }) => text.includes(name));
  return [...folders].flatMap((folder) =>
    files.list(folder).flatMap((entry) => {
      const name = COMPILED_MODULE.exec(entry)?.[1];
      return name && mayBeImported(name) && files.kind(join(folder, entry)) === "file" ? join(folder, entry) : [];
    }),
  );
}

/** The package files that may make a module of this name from other files: an extension, or a renamed folder. */
function makersOf(name: string, project: Project): string[] {
  const spelling = name.replace(/[\W_]/g, "[-_.]");
  const makes = new RegExp(
    String.raw`(?:^(?:module-)?name *=|Extension\()\s*["']?${spelling}(?![\w-])|package.dir[^[]{0,500}?\b${spelling}["']? *[=:]`,
    "im",
  );
  return PYTHON_PROJECT_FILES.flatMap((each) => findNamed(each, "file", project))
    .filter((path) => makes.test(ifReadable(project.files.read(path))?.text ?? ""))
    .concat(findNamed(`${name}.pyx`, "file", project));
}

/** Code of the project that has an imported name and is not recorded. The launch's search path decides whether it runs. */
function unrecordedNamesakes(source: Source, script: string, project: Project): string[] {
  const { files } = project;
  const imported = [...source.roots].filter(([name]) => !isStandardModule(name));
  if (imported.length > 0 && !searchesAll(project))
    return ["the project is too large to search for the packages that it imports"];
  return imported.flatMap(([name, stems]) => {
    const found = stems.find((stem) => source.modules.get(stem));
    // The script's folder comes before all others.
    if (found && dirname(found) === dirname(script)) return [];
    const isRecorded = (path: string): boolean =>
      stems.some((stem) => [stem, `${stem}.py`].includes(path) || stem.startsWith(join(path, "/")));
    const others = [
      ...placesOf(name, project).filter((path) => !isRecorded(path) && (!found || isInstallable(path, files))),
      ...(stems.length > 0 ? [] : makersOf(name, project)),
    ].map((path) => files.nameOf(path));
    return others.length > 0
      ? [`it imports ${quoted(name)}, which may come from ${names(others, "or", 3)}, and that is not recorded`]
      : [];
  });
}

/** Those that are too large or no text are listed too. */
function pathsOf(source: Source, files: Files): string[] {
  return [...source.files, ...source.unread.filter(({ path }) => files.kind(path) === "file")].map(({ path }) => path);
}

/** For a program of any language that has no manifest: its source, and the project's modules that it imports. */
export const sourceFilesOf = (start: CodeStart, files: Files): string[] =>
  pathsOf(readSource(start, files, MAX_FILES), files).sort();

export function pythonFilesOf(start: CodeStart, project: Project): NodeFiles {
  const { files } = project;
  const shadowing = shadowingFiles(start, files).filter((path) => !start.files.includes(path));
  const scripts = [...start.files, ...shadowing.filter((path) => path.endsWith(".py"))];
  const source = readWithOtherPackages({ ...start, files: scripts }, project);
  const compiled = new Set([
    ...shadowing.filter((path) => !path.endsWith(".py")),
    ...compiledModules(source, start.importFolders, files),
  ]);
  const reasons = [
    ...source.unread.map(({ reason }) => reason),
    ...Array.from(compiled, (path) => `${quoted(files.nameOf(path))} is compiled, so what it loads is not recorded`),
  ];
  return {
    paths: [...pathsOf(source, files), ...compiled].sort(),
    gaps: () => [
      ...reasons,
      ...unrecordedNamesakes(source, start.files[0] ?? "", project),
      ...unresolvedLoadsIn(source.files),
    ],
  };
}
