import { dirname, join } from "node:path";
import type { Files } from "../source/files";

export const CONFIG_NAME = "graphvet.toml";

/** A folder and those above it, nearest first. */
export function upwardsFrom(folder: string): string[] {
  const folders = [folder];
  for (let each = folder; dirname(each) !== each; each = dirname(each)) folders.push(dirname(each));
  return folders;
}

export function hasRegistry(folder: string, files: Files): boolean {
  return files.kind(join(folder, "registry")) === "folder";
}

export function nearestRoot(folder: string, files: Files): string | undefined {
  return upwardsFrom(folder).find((each) => hasRegistry(each, files) || files.kind(join(each, CONFIG_NAME)));
}
