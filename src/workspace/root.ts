import { join } from "node:path";
import { caching, type Files, upwardsFrom } from "../source/files";

export const CONFIG_NAME = "graphvet.toml";

export function hasRegistry(folder: string, files: Files): boolean {
  return files.kind(join(folder, "registry")) === "folder";
}

export const nearestRoot = caching((folder: string, files: Files) =>
  upwardsFrom(folder).find((each) => hasRegistry(each, files) || files.kind(join(each, CONFIG_NAME))),
);
