import { isInSubmodule } from "../../../project/folders";
import type { Lack } from "../../../project/unknown";
import type { Scalar } from "../../../source/tree";
import type { Flow, Program } from "../../model";
import { buildOf } from "../../project/builds";
import { remediesForLack, wordingOfLack } from "../../remedies/builds";
import { placeOf, wordIn } from "../../remedies/words";
import { type DataflowRule, type FlowFault, inNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";
import { otherDoraFaults } from "./other-dora";

/** What the lines before this one may have done. */
interface Earlier {
  /** In the node's own build. */
  wroteFiles: boolean;
  /** In any node's build. */
  fetched: boolean;
  generated: boolean;
}

function isExcused({ kind, path, known }: Lack, earlier: Earlier, { node }: Program, flow: Flow): boolean {
  // No line makes a file with a star in its name, or turns a list of requirements into a package.
  if (kind === "wildcard" || kind === "requirements flag") return false;
  if (earlier.wroteFiles || node.isRemote || isInSubmodule(path, flow.project)) return true;
  if (kind === "source file" || kind === "archive") return earlier.generated;
  return earlier.fetched && !known && kind !== "syntax" && kind !== "cargo member";
}

function* failingLines(flow: Flow): Iterable<FlowFault> {
  const reported = new Map<Scalar, Set<string>>();
  const earlier: Earlier = { wroteFiles: false, fetched: false, generated: false };
  for (const program of flow.programs) {
    earlier.wroteFiles = false;
    for (const { lacks = [], index, line, alsoMakes, fetches } of buildOf(program, flow).steps) {
      const build = program.builds[index] as Scalar;
      for (const lack of lacks) {
        const seen = reported.get(build) ?? new Set();
        const key = lack.word || lack.path;
        if (seen.has(key) || isExcused(lack, earlier, program, flow)) continue;
        reported.set(build, seen.add(key));
        const word = wordIn(build, lack.word, line);

        yield {
          ...inNode(program.node, placeOf(word)),
          ...wordingOfLack(lack, flow.setting.files),
          ...(lack.place && { related: [lack.place] }),
          isIndependent: true,
          remedies: () => remediesForLack(lack, word, program.node.workingFolder, flow),
        };
      }
      earlier.wroteFiles ||= alsoMakes === "anything" || alsoMakes === "files";
      earlier.fetched ||= fetches === true;
      earlier.generated ||= earlier.wroteFiles;
    }
  }
}

export const buildInvalid: DataflowRule = {
  code: "BUILD_INVALID",
  severity: "warning",
  summary: "A `build` line names something that is not there, or that its tool refuses",
  why: "`dora build` stops at that line, often after minutes of other builds. It is what remains when a package is moved or renamed.",
  remedy: "Correct the path, which starts at the dataflow's folder, or the package's name or file.",
  examples: examplesIn(
    "plain",
    PLAIN.replace("path: nodes/viewer.py", "build: pip install -e packages/gauge\n    path: plain-gauge"),
    "packages/gauge",
    "gauge",
  ),
  *check(flow) {
    yield* failingLines(flow);
    yield* otherDoraFaults(flow);
  },
};
