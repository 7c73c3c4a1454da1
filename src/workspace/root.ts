import { entryIn, type Files, upwardsFrom } from "../source/files";

export const CONFIG_NAME = "graphvet.toml";

export function hasRegistry(folder: string, files: Files): boolean {
  return files.kind(entryIn(folder, "registry")) === "folder";
}

export function nearestRoot(folder: string, files: Files): string | undefined {
  return upwardsFrom(folder).find((each) => hasRegistry(each, files) || files.kind(entryIn(each, CONFIG_NAME)));
}
