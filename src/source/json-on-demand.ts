import type { SourceFile, Unreadable } from "./file";
import type { Tree } from "./tree";

/** `parseJson` for callers that rarely need it: the parser is loaded at the first call. */
export function parseJsonOnDemand(file: SourceFile): Tree | Unreadable {
  return (require("./json") as typeof import("./json")).parseJson(file);
}
