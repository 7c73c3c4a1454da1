import type { CodeStart } from "./code-start";
import type { Unknown } from "./unknown";

export function isCSource(path: string): boolean {
  return /\.(c|cc|cpp|cxx|c\+\+|cu)$/i.test(path);
}

export function startOfSources(sources: readonly string[], importFolders: readonly string[]): CodeStart | Unknown {
  if (sources.length === 0) return { reason: "its build names no C or C++ source that was found" };
  return { language: "c", files: [...new Set(sources)], importFolders: [...new Set(importFolders)], isOperator: false };
}
