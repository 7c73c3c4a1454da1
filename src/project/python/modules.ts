import { join, resolve } from "node:path";
import type { Files } from "../../source/files";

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
