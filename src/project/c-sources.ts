import type { Files } from "../source/files";
import type { CodeStart } from "./code-start";
import { isAbsent } from "./folders";
import type { Unknown } from "./unknown";

export function isCSource(path: string): boolean {
  return /\.(c|cc|cpp|cxx|c\+\+|cu)$/i.test(path);
}

/** A source that is not there is one that the build generates, such as dora's bridge to C++. */
export function startOfSources(
  named: readonly string[],
  importFolders: readonly string[],
  files: Files,
): CodeStart | Unknown {
  const sources = [...new Set(named)].filter((path) => isCSource(path) && !isAbsent(path, files));
  if (sources.length === 0)
    return {
      reason: "none of its C or C++ sources was found; generate them before the check, or name them without a variable",
    };
  return { language: "c", files: sources, importFolders: [...new Set(importFolders)] };
}
