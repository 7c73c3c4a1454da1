// What to say about, and do with, a `build` line that fails.
import { join } from "node:path";
import { nearNames } from "../../findings/near-names";
import { certain, type Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { PYTHON_PROJECT_FILES } from "../../project/pyproject/layout";
import type { Lack } from "../../project/unknown";
import { replace } from "../../source/edits";
import type { Files } from "../../source/files";
import type { Flow } from "../model";
import { relocations } from "./paths";
import { changeWord, type Word } from "./words";

const CORRECT_PATH = "Correct the path. `build` runs in the dataflow's folder.";

const HINTS: Partial<Record<Lack["kind"], string>> = {
  "python project": "Name the project's folder with `--project`.",
  "uv package": "Correct the name, or add the package to `members`.",
  "requirements flag": "Write `-r` before the file's name.",
  "cargo project": "Name one with `--manifest-path`.",
  "cargo package": "Correct the name, add the package to `members`, or use `--manifest-path`.",
  "cargo target": "Correct the name, or choose its package with `-p`.",
  "cargo member":
    "Add it to the workspace's `members` or `exclude`, or give its `Cargo.toml` an empty `[workspace]` table.",
  wildcard: 'Name each file, or run the line in a shell: `sh -c "…"`.',
  syntax: "Correct that file at the place that is shown.",
  program: "Write the command that builds it, such as `pip install -e` and the folder.",
};

export function wordingOfLack({ kind, word, path, place }: Lack, files: Files): { detail: string; hint: string } {
  const [name, where] = [quoted(word), quoted(files.nameOf(path))];
  const ifThere = (problem: string): string => (files.kind(path) ? problem : "is not there");
  const details: Record<Lack["kind"], string> = {
    "python folder": `\`build\` installs the folder ${name}, which is not there`,
    "python package": `\`build\` installs the folder ${name}, which has no \`pyproject.toml\` or \`setup.py\``,
    "python project": `\`build\` needs a \`pyproject.toml\`, and there is none in ${where} or above it`,
    "uv package": `the uv workspace has no package ${name}`,
    "requirements file": `\`build\` reads ${name}, which is not there`,
    "requirements flag": `without \`-r\`, pip takes ${name} for a package, and fails`,
    archive: `\`build\` reads ${name}, which is not there`,
    "cargo folder": `\`build\` installs the folder ${name}, which ${ifThere("holds no Cargo package")}`,
    "cargo manifest": `\`build\` reads ${name}, which is not there`,
    "cargo project": "`build` runs `cargo`, but there is no `Cargo.toml` in the dataflow's folder or above it",
    "cargo package": `the Cargo workspace has no package ${name}`,
    "cargo target": `the Cargo packages that this line builds have no target ${name}`,
    "cargo member": `Cargo refuses the package in ${where}: it lies in a workspace, but is not among its \`members\``,
    "cmake folder": `\`build\` reads ${name}, which ${ifThere("has no `CMakeLists.txt`")}`,
    "source file": `\`build\` compiles ${name}, which is not there`,
    wildcard: `dora runs \`build\` without a shell, so nothing expands the \`*\` in ${name}`,
    syntax: `\`build\` reads ${where}, which is ${place?.message}`,
    program: `\`build\` runs ${name}, which is a folder`,
  };
  return { detail: details[kind], hint: HINTS[kind] ?? CORRECT_PATH };
}

/** For each kind of folder, the files of which it must hold one. */
const FOLDER_MARKS: Partial<Record<Lack["kind"], readonly string[]>> = {
  "python folder": PYTHON_PROJECT_FILES,
  "python package": PYTHON_PROJECT_FILES,
  "cargo folder": ["Cargo.toml"],
  "cmake folder": ["CMakeLists.txt"],
};
const FILE_KINDS: readonly Lack["kind"][] = ["requirements file", "archive", "source file", "cargo manifest"];

export function remediesForLack({ kind, known, path }: Lack, word: Word, from: string, flow: Flow): Remedy[] {
  const { files } = flow.setting;
  const marks = FOLDER_MARKS[kind];
  if (marks) {
    const fits = (folder: string): boolean => marks.some((mark) => files.kind(join(folder, mark)));
    return relocations(word, { from, kind: "folder", fits }, flow);
  }
  if (FILE_KINDS.includes(kind)) return relocations(word, { from, kind: "file" }, flow);
  if (kind === "requirements flag" && word.span && files.kind(path) === "file")
    return [certain(`write \`-r\` before ${quoted(word.text)}`, [replace(word.span, `-r ${word.text}`)])];
  return (known ? nearNames(word.text, known) : []).flatMap((name) => changeWord(word, name, "spelling"));
}
