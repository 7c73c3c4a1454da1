import { dirname, sep } from "node:path";
import { destinationOf, type Files, upwardsFrom } from "../source/files";
import { wrapQuestions } from "./recorder";

/** The same files once `folder` has been made, so that a path can lead out of it by `..`. */
export function withNewFolder(files: Files, folder: string): Files {
  const real = files.kind(folder) ? undefined : destinationOf(folder, files);
  if (!real) return files;
  const made = new Set([...upwardsFrom(folder), ...upwardsFrom(real)].filter((each) => !files.kind(each)));
  // Only steps inside the new folders are folded away. Any other `..` may follow a link, and is left to the system.
  const step = (at: string, name: string): string => {
    if (!made.has(at) || !["", ".", ".."].includes(name)) return at + sep + name;
    return name === ".." ? dirname(at) : at;
  };
  const fold = (path: string): string => path.split(sep === "/" ? sep : /[\\/]/).reduce(step);
  return {
    ...files,
    ...wrapQuestions(files, (ask) => (path, options) => ask(fold(path), options)),
    kind: (path) => (made.has(fold(path)) ? "folder" : files.kind(fold(path))),
    realPath: (path) => (made.has(fold(path)) ? destinationOf(fold(path), files) : files.realPath(fold(path))),
  };
}
