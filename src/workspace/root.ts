import { join } from "node:path";
import { cached, type Files, upwardsFrom } from "../source/files";

export const CONFIG_NAME = "graphvet.toml";

export function hasRegistry(folder: string, files: Files): boolean {
  return files.kind(join(folder, "registry")) === "folder";
}

export function nearestRoot(folder: string, files: Files): string | undefined {
  return cached(files, `root ${folder}`, (disk) =>
    upwardsFrom(folder).find((each) => hasRegistry(each, disk) || disk.kind(join(each, CONFIG_NAME))),
  );
}
