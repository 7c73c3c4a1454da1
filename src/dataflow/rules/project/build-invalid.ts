import { join } from "node:path";
import { nearNames } from "../../../findings/near-names";
import { examplePair, type Remedy } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import type { Lack } from "../../../project/build/step";
import { isPythonProject } from "../../../project/code-start";
import { isInSubmodule } from "../../../project/folders";
import type { Scalar } from "../../../source/tree";
import { type Flow, usesField } from "../../model";
import { buildsOf, type Program, programsOf } from "../../programs";
import { buildOf } from "../../project/builds";
import { isRemote, projectOf, workingFolderOf } from "../../project/location";
import { relocations } from "../../remedies/paths";
import { changeWord, placeOf, type Word, wordIn } from "../../remedies/words";
import { type DataflowRule, inNode } from "../../rule";
import { PLAIN } from "../../rule-examples";

const CORRECT_PATH = "Correct the path. `build` runs in the dataflow's folder.";

function wordingOf({ kind, word, known }: Lack): [detail: string, hint: string] {
  const name = quoted(word);
  switch (kind) {
    case "python folder":
    case "cargo folder":
      return [`\`build\` installs the folder ${name}, which is not there`, CORRECT_PATH];
    case "python package":
      return [`\`build\` installs the folder ${name}, which has no \`pyproject.toml\` or \`setup.py\``, CORRECT_PATH];
    case "requirements file":
    case "cargo manifest":
    case "cmake folder":
      return [`\`build\` reads ${name}, which is not there`, CORRECT_PATH];
    case "cargo package":
      return known
        ? [
            `the Cargo workspace has no package ${name}`,
            "Correct the name, add the package to `members`, or use `--manifest-path`.",
          ]
        : [
            "`build` runs `cargo`, but there is no `Cargo.toml` in the dataflow's folder or above it",
            "Name one with `--manifest-path`.",
          ];
    case "cargo target":
      return [
        `the Cargo packages that this line builds have no target ${name}`,
        "Correct the name, or choose its package with `-p`.",
      ];
    case "program":
      return [
        `\`build\` runs ${name}, which is a folder`,
        "Write the command that builds it, such as `pip install -e` and the folder.",
      ];
  }
}

function remediesFor({ kind, known }: Lack, word: Word, { node }: Program, flow: Flow): Remedy[] {
  const { files } = flow.setting;
  const from = workingFolderOf(node, flow);
  switch (kind) {
    case "python folder":
    case "python package":
      return relocations(word, { from, kind: "folder", fits: (folder) => isPythonProject(folder, files) }, flow);
    case "cargo folder":
    case "cmake folder": {
      const mark = kind === "cargo folder" ? "Cargo.toml" : "CMakeLists.txt";
      return relocations(word, { from, kind: "folder", fits: (folder) => !!files.kind(join(folder, mark)) }, flow);
    }
    case "requirements file":
    case "cargo manifest":
      return relocations(word, { from, kind: "file" }, flow);
    case "cargo package":
    case "cargo target":
      return (known ? nearNames(word.text, known) : []).flatMap((name) =>
        changeWord(word, name, { evidence: "declared" }),
      );
    case "program":
      return [];
  }
}

export const buildInvalid: DataflowRule = {
  code: "BUILD_INVALID",
  severity: "warning",
  needs: "nothing",
  summary: "A `build` line names a folder, a file or a Cargo package that is not there",
  why: "`dora build` stops at that line, often after minutes of other builds. It is what remains when a package is moved or renamed.",
  remedy: "Correct the path, which starts at the dataflow's folder, or the package's name.",
  examples: {
    ...examplePair(
      PLAIN.replace("path: nodes/viewer.py", "build: pip install -e packages/gauge\n    path: plain-gauge"),
      "packages/gauge",
      "gauge",
    ),
    setup: { project: "plain" },
  },
  *check(flow) {
    if (!usesField(flow, "build")) return;
    const reported = new Map<Scalar, Set<string>>();
    let mayBeFetched = false;
    for (const program of programsOf(flow)) {
      let mayBeMade = false;
      for (const { lacks = [], index, line, alsoMakes, fetches } of buildOf(program, flow).steps) {
        const build = buildsOf(program)[index] as Scalar;
        for (const lack of mayBeMade || isRemote(program.node) ? [] : lacks) {
          const seen = reported.get(build) ?? new Set();
          const isExcused = (mayBeFetched && !lack.known) || isInSubmodule(lack.path, projectOf(flow));
          if (isExcused || seen.has(lack.word)) continue;
          reported.set(build, seen.add(lack.word));
          const word = wordIn(build, lack.word, line);
          const [detail, hint] = wordingOf(lack);
          yield {
            ...inNode(program.node, placeOf(word)),
            detail,
            hint,
            isIndependent: true,
            remedies: () => remediesFor(lack, word, program, flow),
          };
        }
        mayBeMade ||= alsoMakes === "anything" || alsoMakes === "files";
        mayBeFetched ||= fetches === true;
      }
    }
  },
};
