import { join, resolve, sep } from "node:path";
import type { Files } from "../../source/files";
import { memoize } from "../../source/memo";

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
