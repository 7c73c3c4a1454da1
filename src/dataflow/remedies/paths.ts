// Remedies for a path that leads to nothing, or that holds more than a path.
import { basename, relative } from "node:path";
import type { Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { wordsOf } from "../../project/build/lines";
import { LONGEST_PATH } from "../../project/folders";
import type { Built } from "../../project/product";
import type { Sought } from "../../project/relocate";
import { under, withSlashes } from "../../source/files";
import { rewrite, setFields } from "../../source/restyle";
import { entryOf } from "../../source/tree";
import type { Flow, FlowNode } from "../model";
import type { LocalProgram } from "../programs";
import { packages, projectOf, workingFolderOf } from "../project/location";
import { changeWord, type Word } from "./words";

/** Any folder may hold a file of such a name. */
const USUAL_NAME = /^(_*main_*|node|app|run|requirements|Cargo)\./;

/** Where the paths of a node's programs start: in a module, at the module's file. */
export function programFolderOf(node: FlowNode, flow: Flow): string {
  return node.scope.use ? node.scope.folder : workingFolderOf(node, flow);
}

/** How a node must spell `path` to run a product. None where only its build knows the folder. */
export function spellingOf({ path, product, isCommand }: Built, node: FlowNode, flow: Flow): string | undefined {
  if (!path) return isCommand ? product.name : undefined;
  return withSlashes(relative(programFolderOf(node, flow), path));
}

/** pip takes a word with no slash for a package of an index. */
const asFolder = (path: string): string =>
  path.includes("/") || path.startsWith(".") ? path : path ? `./${path}` : ".";

/**
 * The same name elsewhere in the project, or a slip in one step of the path. A file's name alone proves little, so the
 * one namesake is a fix only if it ends in `stepsNeeded` steps of the written path.
 */
export function relocations(word: Word, sought: Omit<Sought, "written">, stepsNeeded: number, flow: Flow): Remedy[] {
  if (word.text.length > LONGEST_PATH) return [];
  const question = { ...sought, written: word.text };
  const name = basename(word.text);
  const changes = (paths: readonly string[], more?: Partial<Remedy>): Remedy[] =>
    paths.flatMap((path) =>
      changeWord(word, sought.kind === "folder" && /[./]/.test(word.text) ? asFolder(path) : path, more),
    );
  const respelt = packages().respeltPaths(question, projectOf(flow));
  if (respelt.some((path) => basename(path) === name)) return changes(respelt);
  const { paths, sharedSteps } = packages().namesakesOf(question, projectOf(flow));
  const isLikely = sharedSteps >= stepsNeeded;
  if (isLikely && paths.length === 1) return changes(paths, { evidence: "certain" });
  const namesakes = isLikely || !USUAL_NAME.test(name) ? paths : [];
  return namesakes.length === 0 ? changes(respelt) : changes([...respelt, ...namesakes], { adviceOnly: true });
}

/** For a `path` that holds a whole command line. */
export function commandLineRemedies({ node, part, at }: LocalProgram, flow: Flow): Remedy[] {
  const { tree } = part;
  const entry = entryOf(tree, "path");
  const text = at.text.trim();
  if (entry?.value !== at || text.includes("\n") || text.length > LONGEST_PATH) return [];
  const [first = "", ...rest] = wordsOf(text);
  const cwd = workingFolderOf(node, flow);
  const step = packages().stepOfWords([first, ...rest], cwd, flow.setting.files);
  const isBuild = step.alsoMakes !== "anything";
  if (!isBuild) {
    const isProgram =
      flow.setting.files.kind(under(programFolderOf(node, flow), first)) === "file" || flow.setting.hasCommand(first);
    if (!isProgram || entryOf(tree, "args") || !text.startsWith(`${first} `)) return [];
    const edits = setFields(tree, [
      ["path", first],
      ["args", text.slice(first.length).trim()],
    ]);
    return [{ title: `keep ${quoted(first)} as \`path\`, and move the rest to \`args\``, edits, evidence: "certain" }];
  }
  if (entryOf(tree, "build")) return [];
  // `source` is what dora 0.x called the program.
  const source = entryOf(tree, "source");
  const programs = new Map(step.built?.toReversed().map((built) => [built.product.name, built]));
  const made = [...programs.values()].flatMap((built) =>
    built.product.isLibrary ? [] : (spellingOf(built, node, flow) ?? []),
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
