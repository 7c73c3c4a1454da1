// What to say about, and do with, a `build` line that fails.
import { join } from "node:path";
import { nearNames } from "../../findings/near-names";
import { certain, type Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { isPythonProject } from "../../project/pyproject/layout";
import type { Lack } from "../../project/unknown";
import { replace } from "../../source/edits";
import type { Files } from "../../source/files";
import type { Flow, FlowNode } from "../model";
import { relocations } from "./paths";
import { changeWord, type Word } from "./words";

const CORRECT_PATH = "Correct the path. `build` runs in the dataflow's folder.";

export function wordingOfLack({ kind, word, path, place }: Lack, files: Files): [detail: string, hint: string] {
  const name = quoted(word);
  switch (kind) {
    case "python folder":
      return [`\`build\` installs the folder ${name}, which is not there`, CORRECT_PATH];
    case "cargo folder": {
      const problem = files.kind(path) ? "holds no Cargo package" : "is not there";
      return [`\`build\` installs the folder ${name}, which ${problem}`, CORRECT_PATH];
    }
    case "python package":
      return [`\`build\` installs the folder ${name}, which has no \`pyproject.toml\` or \`setup.py\``, CORRECT_PATH];
    case "python project":
      return [
        `\`build\` needs a \`pyproject.toml\`, and there is none in ${quoted(files.nameOf(path))} or above it`,
        "Name the project's folder with `--project`.",
      ];
    case "uv package":
      return [`the uv workspace has no package ${name}`, "Correct the name, or add the package to `members`."];
    case "requirements file":
    case "archive":
    case "cargo manifest":
      return [`\`build\` reads ${name}, which is not there`, CORRECT_PATH];
    case "cmake folder":
      return [
        `\`build\` reads ${name}, which ${files.kind(path) ? "has no `CMakeLists.txt`" : "is not there"}`,
        CORRECT_PATH,
      ];
    case "source file":
      return [`\`build\` compiles ${name}, which is not there`, CORRECT_PATH];
    case "requirements flag":
      return [`without \`-r\`, pip takes ${name} for a package, and fails`, "Write `-r` before the file's name."];
    case "wildcard":
      return [
        `dora runs \`build\` without a shell, so nothing expands the \`*\` in ${name}`,
        'Name each file, or run the line in a shell: `sh -c "…"`.',
      ];
    case "syntax":
      return [
        `\`build\` reads ${quoted(files.nameOf(path))}, which is ${place?.message}`,
        "Correct that file at the place that is shown.",
      ];
    case "cargo project":
      return [
        "`build` runs `cargo`, but there is no `Cargo.toml` in the dataflow's folder or above it",
        "Name one with `--manifest-path`.",
      ];
    case "cargo package":
      return [
        `the Cargo workspace has no package ${name}`,
        "Correct the name, add the package to `members`, or use `--manifest-path`.",
      ];
    case "cargo member":
      return [
        `Cargo refuses the package in ${quoted(files.nameOf(path))}: it lies in a workspace, but is not among its \`members\``,
        "Add it to the workspace's `members` or `exclude`, or give its `Cargo.toml` an empty `[workspace]` table.",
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

export function remediesForLack({ kind, known, path }: Lack, word: Word, node: FlowNode, flow: Flow): Remedy[] {
  const { files } = flow.setting;
  const from = node.workingFolder;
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
    case "archive":
    case "source file":
    case "cargo manifest":
      return relocations(word, { from, kind: "file" }, flow);
    case "requirements flag": {
      if (!word.span || files.kind(path) !== "file") return [];
      const edits = [replace(word.span, `-r ${word.text}`)];
      return [certain(`write \`-r\` before ${quoted(word.text)}`, edits)];
    }
    default:
      return (known ? nearNames(word.text, known) : []).flatMap((name) =>
        changeWord(word, name, { evidence: "spelling" }),
      );
  }
}
