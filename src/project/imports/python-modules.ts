// From the name of a module, or from an entry point, to its file.
import { join, resolve, sep } from "node:path";
import { quoted } from "../../findings/wording";
import type { Files } from "../../source/files";
import { memoize } from "../../source/memo";
import type { CodeStart } from "../code-start";
import type { Unknown } from "../unknown";

/** The file that `import a.b` runs. `python -m a.b` runs a package's `__main__` instead. */
export function moduleFile(
  module: string,
  folders: readonly string[],
  files: Files,
  inPackage: "__init__" | "__main__" = "__init__",
): string | undefined {
  if (!/^[\w-]+(\.[\w-]+)*$/.test(module)) return undefined;
  return folders
    .map((folder) => resolve(folder, module.replaceAll(".", "/")))
    .flatMap((stem) => [join(stem, `${inPackage}.py`), `${stem}.py`])
    .find((path) => files.kind(path) === "file");
}

const asSet = memoize((listing: readonly string[]) => new Set(listing));

/** A listing tells upper from lower case on every file system, as Python does. It shows a broken link too. */
export const isListed = (folder: string, name: string, files: Files): boolean => asSet(files.list(folder)).has(name);

/** What Python takes for this name in a folder, apart from compiled modules. A bare folder has no `__init__.py`. */
export function moduleFormIn(folder: string, name: string, files: Files): "package" | "file" | "bare" | undefined {
  const stem = folder + sep + name;
  const isFolder = isListed(folder, name, files) && files.kind(stem) === "folder";
  if (isFolder && isListed(stem, "__init__.py", files)) return "package";
  if (isListed(folder, `${name}.py`, files)) return "file";
  return isFolder ? "bare" : undefined;
}

/** A command, and the `module:function` that it calls. */
export type EntryPoint = readonly [name: string, reference: string];

export function startOfEntryPoint(
  reference: string,
  importFolders: readonly string[],
  files: Files,
): CodeStart | Unknown {
  const [module = "", entry] = reference.split(/[:[]/).map((part) => part.trim());
  const path = moduleFile(module, importFolders, files);
  if (!path)
    return { reason: `the module ${quoted(module)} of its entry point is not in its package; correct the entry point` };
  return { language: "python", files: [path], importFolders, entry: entry || undefined };
}
