import { dirname, join } from "node:path";
import { quoted } from "../../findings/wording";
import { reachable } from "../../graph/digraph";
import { caching, type Files } from "../../source/files";
import { startOfSources } from "../code-start";
import { foldersUpFrom } from "../folders";
import type { Product } from "../product";
import type { Unknown } from "../unknown";
import { CMAKE_FILE, type CmakeTarget, Evaluation } from "./evaluate";

export interface CmakeProject {
  readonly products: readonly Product[];
  /** Its own folder, and those that it adds. */
  readonly folders: readonly string[];
  /** Why it may make more than `products`. */
  readonly gap: Unknown | undefined;
}

function productsOf(target: CmakeTarget, { targets, includesByFolder }: Evaluation): Product[] {
  const start: Product["start"] = (files) => {
    const linked = [...reachable([target], ({ links }) => links.flatMap((name) => targets.get(name) ?? []))];
    const sources = linked.flatMap((each) => each.sources);
    const includes = linked.flatMap((each) => [...each.includes, ...(includesByFolder.get(each.folder) ?? [])]);
    return startOfSources(sources, includes, files);
  };
  const { name: own, outputNames, kind, folder } = target;
  return (outputNames.size > 0 ? [...outputNames] : [own])
    .filter((name) => kind !== "static" && !/[\0$]/.test(name))
    .map((name) => ({ name, isLibrary: kind === "shared", tool: "cmake", folder, start }));
}

const readProject = caching((folder: string, top: string, files: Files): CmakeProject | Unknown => {
  const evaluation = new Evaluation(top, files);
  const problem = evaluation.readFolder(folder);
  if (problem) return problem;
  if (evaluation.gaveUp)
    return {
      reason: `${quoted(files.nameOf(join(folder, CMAKE_FILE)))} is too complex to follow; a plain \`add_executable\` would be read`,
    };
  const products = [...new Set(evaluation.targets.values())].flatMap((target) => productsOf(target, evaluation));
  return { products, folders: [...evaluation.includesByFolder.keys()], gap: evaluation.gap };
});

/** What `cmake -S folder` makes. */
export const cmakeProjectIn = (folder: string, files: Files) => readProject(folder, folder, files);

/** The same for a folder that may be a part of a larger project, whose files name that project's folder. */
export function cmakePartIn(folder: string, files: Files): CmakeProject | Unknown {
  const top = foldersUpFrom(folder).find((each) => !files.kind(join(dirname(each), CMAKE_FILE)));
  return readProject(folder, top ?? folder, files);
}
