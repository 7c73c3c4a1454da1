import { resolve } from "node:path";
import { groupBy } from "../../graph/digraph";
import { type Files, under } from "../../source/files";
import { CommandLine, flagTable } from "../flags";
import { PYTHON_PROJECT_FILES } from "../pyproject/layout";
import { pythonPackageIn } from "../python/package";
import { UV_FLAGS } from "../python/runners";
import { ifKnown, isUnknown, type Lack } from "../unknown";
import { lacksAmong, notUnderstood, type Step } from "./step";

/** Those of pip and of `uv pip`, since dora turns one into the other. None of them moves the installed files. */
const FLAGS = flagTable(
  UV_FLAGS,
  `-e= --editable= -r= --requirement= --requirements= -c= --constraint= --constraints= --override= --overrides=
  -b= --build-constraint= --build-constraints= --extra= --all-extras --group= --no-deps --user --system --exact --strict
  --break-system-packages --force-reinstall -I --ignore-installed --ignore-requires-python --upgrade-strategy= --pre
  --no-binary= --only-binary= --prefer-binary --use-pep517 --no-use-pep517 --config-settings= --global-option= --compile
  --no-compile --require-hashes --torch-backend= --no-cache-dir --no-warn-script-location --no-warn-conflicts --isolated
  --progress-bar= --root-user-action= --disable-pip-version-check --no-input --no-color --require-virtualenv --proxy=
  --retries= --timeout= --default-timeout= --trusted-host= --cert= --client-cert= --use-feature= --use-deprecated=`,
);
const URL = /:\/\/|^(git|hg|svn|bzr)\+|^file:|^[\w.-]+(\[.*\])? ?@/;
const ARCHIVE = /\.(whl|zip|tar|tar\.(gz|bz2|xz)|tgz)$/;
const REQUIREMENTS_FILE = /(^|[\\/_-])requirements[^\\/]*\.(txt|in)$/;

/** A path may end in extras, and in a marker after `;`. */
const withoutExtras = (word: string): string => (word.split(";", 1)[0] ?? "").trimEnd().replace(/\[[\w, .-]*\]$/, "");

function nameIn(requirement: string): string | undefined {
  if (!/^[\w+]+:\/\//.test(requirement)) return /^\w[\w.-]*(?=$|[=<>~!;[ @])/.exec(requirement)?.[0];
  // A bare URL has no name, but a package's folder or repository is usually called after it.
  return (/(?:egg=|subdirectory=(?:[^&]*\/)?)([\w.-]+)/.exec(requirement) ??
    /\/([\w-]+)(?:\.git)?(?:@[^/]*)?$/.exec(requirement))?.[1];
}

function kindOfOperand(word: string, cwd: string, files: Files): "requirement" | "archive" | "list" | "folder" {
  if (URL.test(word)) return "requirement";
  if (ARCHIVE.test(withoutExtras(word))) return "archive";
  if (REQUIREMENTS_FILE.test(word) || (word.endsWith(".txt") && files.kind(under(cwd, word)) === "file")) return "list";
  // pip takes a word for a folder when it has a slash or starts with a dot.
  return /^\.|[\\/]/.test(word) ? "folder" : "requirement";
}

function install(line: CommandLine, cwd: string, files: Files): Step {
  const editable = line.all("-e", "--editable");
  const cloned = editable.find((word) => URL.test(word));
  if (cloned) return notUnderstood("pip install -e", cloned);
  const operands = groupBy(line.operands.slice(1), (word) => kindOfOperand(word, cwd, files));
  const { requirement: requirements = [], archive = [], list = [], folder = [] } = Object.fromEntries(operands);
  const folders = [...editable, ...folder].map(withoutExtras);
  const holdsNoPackage = (word: string): boolean =>
    files.entries(under(cwd, word))?.every(({ name }) => !PYTHON_PROJECT_FILES.includes(name)) ?? false;
  const local = (...flags: string[]) => line.all(...flags).filter((word) => !URL.test(word) && word !== "-");
  const lists = local("-r", "--requirement", "--requirements");
  const toPath = (word: string): string => resolve(cwd, word);
  const step = packagesStep(folders.map(toPath), files);
  return {
    ...step,
    requirements,
    requirementFiles: lists.map(toPath),
    fromIndex: requirements.flatMap((word) => nameIn(word) ?? []),
    lacks: [
      ...lacksAmong(folders, "python folder", cwd, files),
      ...folders.filter(holdsNoPackage).map((word): Lack => ({ kind: "python package", word, path: under(cwd, word) })),
      ...lacksAmong(archive.map(withoutExtras), "archive", cwd, files),
      ...lacksAmong([...lists, ...local("-c", "--constraint", "--constraints")], "requirements file", cwd, files),
      ...list.map((word): Lack => ({ kind: "requirements flag", word, path: under(cwd, word) })),
      ...(step.lacks ?? []),
    ],
  };
}

/** Installs the Python packages in these folders. Their dependencies bring commands too. */
export function packagesStep(folders: readonly string[], files: Files): Step {
  const read = folders.map((folder) => pythonPackageIn(folder, files));
  const known = read.flatMap((each) => ifKnown(each) ?? []);
  const gaps = read.flatMap((each) => (isUnknown(each) ? each : (each.gap ?? [])));
  return {
    built: known.flatMap(({ commands }) => commands.map((product) => ({ product, isCommand: true }))),
    alsoMakes: "commands",
    packages: known.map(({ folder }) => ({ tool: "python", folder })),
    sourceFolders: known.flatMap(({ sourceFolders }) => sourceFolders),
    lacks: gaps.flatMap(({ lack }) => lack ?? []),
    gap: gaps[0],
  };
}

/** The words after `pip` or `uv pip`. */
export function pipStep(words: readonly string[], cwd: string, files: Files): Step {
  const line = new CommandLine(words, FLAGS);
  const [command = ""] = line.operands;
  if (/^(uninstall|list|show|freeze|check)$/.test(command)) return { alsoMakes: "nothing" };
  if (command === "install" && !line.unknownFlag) return install(line, cwd, files);
  return notUnderstood("pip", command, line.unknownFlag ?? "");
}
