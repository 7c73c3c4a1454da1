// What a path that leads to nothing may have been meant to be.
import { basename, dirname, join, relative, resolve, sep, win32 } from "node:path";
import { nearNames } from "../findings/near-names";
import { groupBy } from "../graph/digraph";
import { relativePath } from "../source/files";
import { foldersUpFrom, type Project } from "./folders";
import { findNamed } from "./search";

const MOST_PLACES = 4;

export interface MissingPath {
  /** As the graph spells it. */
  readonly written: string;
  /** Where `written` starts. */
  readonly from: string;
  readonly kind: "file" | "folder";
  /** Whether what lies at a path could serve. By default, anything of the right kind can. */
  readonly fits?: (path: string) => boolean;
}

const serves = (path: string, { kind, fits }: MissingPath, { files }: Project): boolean =>
  files.kind(path) === kind && (fits?.(path) ?? true);

/** The paths that exist and differ from the written one in the spelling of its first missing step. */
export function pathsSpelledAlike(sought: MissingPath, project: Project): string[] {
  const [{ written, from }, { files }] = [sought, project];
  const steps = written.split("/");
  const pathOf = (some: readonly string[]): string => resolve(from, some.join("/") || (some.length > 0 ? "/" : "."));
  const missing = steps.findIndex((_, index) => !files.kind(pathOf(steps.slice(0, index + 1))));
  if (missing < 0) return [];
  return nearNames(steps[missing] ?? "", files.list(pathOf(steps.slice(0, missing))))
    .map((name) => steps.with(missing, name))
    .filter((each) => serves(pathOf(each), sought, project))
    .map((each) => each.join("/"));
}

/** The texts that may have been meant from another folder: an absolute path's tails, longest first. */
function tailsOf(written: string): string[] {
  const steps = written.split(/[\\/]/).filter((step) => step !== "" && step !== ".");
  if (win32.isAbsolute(written)) return steps.slice(1).map((_, index) => steps.slice(index).join("/"));
  const first = steps.findIndex((step) => step !== "..");
  return first < 0 ? [] : [steps.slice(first).join("/")];
}

/** What the same text names from `graphFolder`, or from a folder above it in the project. Spelt from `from`. */
export function pathsFromOtherFolders(sought: MissingPath, graphFolder: string, project: Project): string[] {
  const starts = foldersUpFrom(graphFolder, project.folder);
  for (const tail of tailsOf(sought.written)) {
    const found = starts.map((start) => join(start, tail)).filter((path) => serves(path, sought, project));
    if (found.length > 0) return found.map((path) => relativePath(sought.from, path) || ".");
  }
  return [];
}

export interface PathsWithSameName {
  /** Spelt from the same start as the written path. */
  readonly paths: readonly string[];
  /** How many steps at their end are those of the written path. */
  readonly sharedSteps: number;
}

function sharedEnd(written: readonly string[], path: string): number {
  const steps = path.split(sep);
  let count = 0;
  while (count < written.length && written.at(-1 - count) === steps.at(-1 - count)) count++;
  return count;
}

/** What has the same name elsewhere in the project. Only those that share the longest ending are kept. */
export function pathsWithSameName({ written, from, kind, fits }: MissingPath, project: Project): PathsWithSameName {
  const steps = written.split(/[\\/]/).filter(Boolean);
  const found = findNamed(basename(resolve(from, written)), kind, project).filter((path) => fits?.(path) ?? true);
  const byShared = groupBy(found, (path) => sharedEnd(steps, path));
  const sharedSteps = Math.max(0, ...byShared.keys());
  const best = byShared.get(sharedSteps) ?? [];
  const distance = (path: string): number => relative(from, dirname(path)).split(sep).length;
  const nearest = best.length > MOST_PLACES ? best.toSorted((a, b) => distance(a) - distance(b)) : best;
  return { paths: nearest.slice(0, MOST_PLACES).map((path) => relativePath(from, path) || "."), sharedSteps };
}
