import { dirname, join } from "node:path";
import { quoted } from "../../findings/wording";
import { cached, type Files } from "../../source/files";
import { readBuildFile } from "../build-file";
import { startOfSources } from "../c-sources";
import { foldersUpFrom } from "../folders";
import type { Product } from "../product";
import { isUnknown, type Unknown } from "../unknown";
import { commandsIn } from "./commands";
import { type CmakeTarget, Evaluation, UNSET } from "./evaluate";

export const CMAKE_FILE = "CMakeLists.txt";

function productOf(
  target: CmakeTarget,
  { targets, includes, folder }: Pick<Evaluation, "targets" | "includes" | "folder">,
): Product {
  return {
    name: target.outputName,
    isLibrary: target.kind === "shared",
    tool: "cmake",
    folder,
    start(files) {
      const linked = new Set([target]);
      for (const { links } of linked) for (const name of links) linked.add(targets.get(name) ?? target);
      const sources = [...linked].flatMap((each) => each.sources);
      return startOfSources(sources, [...[...linked].flatMap((each) => each.includes), ...includes], files);
    },
  };
}

function readProducts(folder: string, files: Files): Product[] | Unknown {
  const file = readBuildFile(join(folder, CMAKE_FILE), files);
  if (isUnknown(file)) return file;
  const commands = commandsIn(file.text);
  if (!commands) return { reason: `${quoted(file.name)} does not parse` };
  const top = foldersUpFrom(folder).find((each) => !files.kind(join(dirname(each), CMAKE_FILE))) ?? folder;
  const evaluation = new Evaluation(folder, top, files);
  evaluation.run(commands);
  if (evaluation.gaveUp) return { reason: `${quoted(file.name)} is too complex to follow` };
  return [...evaluation.targets.values()]
    .filter(({ kind, outputName }) => kind !== "static" && !outputName.includes(UNSET))
    .map((target) => productOf(target, evaluation));
}

/** What the `CMakeLists.txt` in one folder makes, without those of the folders below it. */
export function cmakeProductsIn(folder: string, files: Files): Product[] | Unknown {
  return cached(files, `cmake targets ${folder}`, (disk) => readProducts(folder, disk));
}
