// Remedies for a path that leads to nothing, or that holds more than a path.
import { basename, extname } from "node:path";
import { certain, type Evidence, type Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { wordsOf } from "../../project/build/lines";
import { LONGEST_PATH } from "../../project/folders";
import type { Built } from "../../project/product";
import type { MissingPath } from "../../project/relocate";
import { relativePath, under } from "../../source/files";
import { rewrite, setFields } from "../../source/restyle";
import { entryOf } from "../../source/tree";
import type { Flow, FlowNode, LocalProgram } from "../model";
import { packages } from "../project/launch";
import { changeWord, type Word } from "./words";

/** Any folder may hold a file of such a name. */
const USUAL_NAME = /^(_*main_*|node|app|run|requirements|Cargo)\./;

/** These start no node, even with a flag that is not known. */
const BUILD_COMMAND = /^((uv )?pip[\d.]* install|cargo (build|install)|uv sync|cmake|make)\b/;

/** Where the paths of a node's programs start: in a module, at the module's file. */
export function programFolderOf(node: FlowNode): string {
  return node.scope.use ? node.scope.folder : node.workingFolder;
}

/** How a node must spell `path` to run a product. None where only its build knows the folder. */
export function spellingOf({ path, product, isCommand }: Built, node: FlowNode): string | undefined {
  if (!path) return isCommand ? product.name : undefined;
  return relativePath(programFolderOf(node), path);
}

/** pip takes a word with no slash for a package of an index. */
const asFolder = (path: string): string =>
  path.includes("/") || path.startsWith(".") ? path : path ? `./${path}` : ".";

/** `.pyi` and `.jsonl` are other kinds of file than `.py` and `.json`. */
function extendsExtension(written: string, meant: string): boolean {
  return extname(written).length > 2 && meant !== written && meant.startsWith(written);
}

/**
 * A path is fixed for a slip in one step, or when only its starting point is wrong. The same name elsewhere in the
 * project may be a mock, an archive or another robot's file, and is only suggested.
 */
export function relocations(word: Word, sought: Omit<MissingPath, "written">, flow: Flow): Remedy[] {
  if (word.text.length > LONGEST_PATH) return [];
  const [question, project] = [{ ...sought, written: word.text }, flow.project];
  const name = basename(word.text);
  const changes = (paths: readonly string[], evidence?: Evidence): Remedy[] =>
    paths.flatMap((path) =>
      changeWord(word, sought.kind === "folder" && /[./]/.test(word.text) ? asFolder(path) : path, evidence),
    );
  const respelt = packages().pathsSpelledAlike(question, project);
  const restarted = changes(packages().pathsFromOtherFolders(question, flow.folder, project), "certain");
  const withSameName = respelt.filter((path) => basename(path) === name);
  if (restarted.length > 0) return [...restarted, ...changes(withSameName, "spelling")];
  if (withSameName.length > 0) return changes(respelt, "spelling");
  const { paths, sharedSteps } = packages().pathsWithSameName(question, project);
  // Where the name exists as it is written, it may be no slip.
  if (paths.length > 0 && (sharedSteps > 1 || !USUAL_NAME.test(name))) return changes([...respelt, ...paths]);
  return respelt.flatMap((path) => changes([path], extendsExtension(word.text, path) ? undefined : "spelling"));
}

/** For a `path` that holds a whole command line. */
export function commandLineRemedies({ node, part, at }: LocalProgram, flow: Flow): Remedy[] {
  const { tree } = part;
  const entry = entryOf(tree, "path");
  const text = at.text.trim();
  if (entry?.value !== at || text.includes("\n") || text.length > LONGEST_PATH) return [];
  const [first = "", ...rest] = wordsOf(text);
  const cwd = node.workingFolder;
  const step = packages().stepOfWords([first, ...rest], cwd, flow.setting.files);
  const isBuild = step.alsoMakes !== "anything" || BUILD_COMMAND.test(text);
  if (!isBuild) {
    const isProgram =
      flow.setting.files.kind(under(programFolderOf(node), first)) === "file" || flow.setting.hasCommand(first);
    if (!isProgram || entryOf(tree, "args") || !text.startsWith(`${first} `)) return [];
    const edits = setFields(tree, Object.entries({ path: first, args: text.slice(first.length).trim() }));
    return [certain(`keep ${quoted(first)} as \`path\`, and move the rest to \`args\``, edits)];
  }
  if (entryOf(tree, "build")) return [];
  // `source` is what dora 0.x called the program.
  const source = entryOf(tree, "source");
  const programs = new Map(step.built?.toReversed().map((built) => [built.product.name, built]));
  const made = [...programs.values()].flatMap((built) =>
    built.product.isLibrary ? [] : (spellingOf(built, node) ?? []),
  );
  const named = made.filter((path) => source?.value.kind === "scalar" && source.value.text === path);
  const others = { ...tree, entries: tree.entries.filter((each) => each !== entry) };
  return (named.length > 0 ? named : made.slice(0, 4)).map((path) => ({
    title: `move the command to \`build\`, and make ${quoted(path)} the \`path\``,
    edits: [
      rewrite(entry.key, "build"),
      ...(source && named.length > 0 ? [rewrite(source.key, "path")] : setFields(others, [["path", path]])),
    ],
    evidence: "certain",
  }));
}
