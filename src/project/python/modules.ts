import { entryIn, type Files, resolveIn } from "../../source/files";

/** The file that `import a.b` runs. `python -m a.b` runs a package's `__main__` instead. */
export function moduleFile(
  module: string,
  folders: readonly string[],
  files: Files,
  inPackage: "__init__" | "__main__" = "__init__",
): string | undefined {
  if (!/^[\w-]+(\.[\w-]+)*$/.test(module)) return undefined;
  return folders
    .map((folder) => resolveIn(folder, module.replaceAll(".", "/")))
    .flatMap((stem) => [entryIn(stem, `${inPackage}.py`), `${stem}.py`])
    .find((path) => files.kind(path) === "file");
}
