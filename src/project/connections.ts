// Searches the project for the code of a node that is started by hand. The analysis then confirms what is found.
import { basename, dirname, relative } from "node:path";
import type { Source } from "../code/source";
import { withoutComments } from "../code/tokens";
import { groupBy } from "../graph/digraph";
import { type SourceFile, Unreadable } from "../source/file";
import { cached, isInside } from "../source/files";
import { type CodeStart, startOfScript } from "./code-start";
import type { Project } from "./folders";
import { readSource } from "./imports";
import { programsMadeBy } from "./makers";
import { findByEnding, searchesAll, TOO_LARGE } from "./search";
import { isUnknown, type Unknown } from "./unknown";

const MAX_SEARCHED_FILES = 10_000;
const MAX_FILE_SIZE = 2 * 2 ** 20;
const MAX_PROGRAMS = 50;

const USES_DORA = /\b(?:from|import)[ \t][\w., ]{0,200}?\ba?dora\b|\bDoraNode\b/;
/** `Node("id")`, `Node(node_id="id")`, and `NodeId::from("id".to_string())` in any of Rust's ways to connect. */
const CONNECTS = {
  python: /Node\(\s*(?:\w+\s*=\s*(?:\w+\s*,\s*node_id\s*=\s*)?)?["']([\w.-]+)["']\s*[,)]/g,
  rust: /(?:init_from_node_id|init_flexible|\.node_id|NodeId::from)\([\w\s:(&]{0,200}"([\w.-]+)"/g,
};
const IMPORT = /^[ \t]*(?:from|import)[ \t][^\n(]*(?:\([^()]*\))?/gm;
const TEST_FILE = /(^|[\\/])(tests?[\\/]|test_|conftest\.py$)|_test\.py$/;

interface Index {
  readonly byId: ReadonlyMap<string, readonly { readonly path: string }[]>;
  /** The Python files whose imports hold each word. */
  readonly byImport: ReadonlyMap<string, readonly { readonly path: string }[]>;
}

function idsIn({ path, text }: SourceFile): string[] {
  if (!USES_DORA.test(text)) return [];
  const language = path.endsWith(".py") ? "python" : "rust";
  return Array.from(withoutComments(text, language).matchAll(CONNECTS[language]), ([, id = ""]) => id);
}

function importedWordsIn({ path, text }: SourceFile): string[] {
  return (path.endsWith(".py") && text.match(IMPORT)?.join(" ").match(/\w+/g)) || [];
}

function readIndex(project: Project): Index | Unknown {
  const paths = [".py", ".rs"].flatMap((ending) => findByEnding(ending, project));
  if (paths.length > MAX_SEARCHED_FILES || !searchesAll(project)) return TOO_LARGE;
  const sources = paths
    .map((path) => project.files.read(path, { maxSize: MAX_FILE_SIZE }))
    .filter((file): file is SourceFile => !(file instanceof Unreadable));
  const indexBy = (wordsIn: (file: SourceFile) => string[]) =>
    groupBy(
      sources.flatMap((file) => Array.from(new Set(wordsIn(file)), (word) => ({ word, path: file.path }))),
      ({ word }) => word,
    );
  return { byId: indexBy(idsIn), byImport: indexBy(importedWordsIn) };
}

function indexOf({ folder, files }: Project): Index | Unknown {
  return cached(files, `connections ${folder}`, (disk) => readIndex({ folder, files: disk }));
}

/** The Python and Rust files that seem to connect to dora under this id, written as a literal. */
export function filesConnectingAs(id: string, project: Project): string[] | Unknown {
  const index = indexOf(project);
  return isUnknown(index) ? index : (index.byId.get(id)?.map(({ path }) => path) ?? []);
}

/** A Python file, and the files other than tests that import it, directly or through others. */
function scriptsAround(path: string, holdsIt: (start: CodeStart) => boolean, project: Project): CodeStart[] {
  const index = indexOf(project);
  const scripts = new Map([[path, startOfScript(path, project.files)]]);
  for (const module of scripts.keys()) {
    if (isUnknown(index) || scripts.size > MAX_PROGRAMS) break;
    const name = basename(module) === "__init__.py" ? basename(dirname(module)) : basename(module, ".py");
    for (const { path: importer } of index.byImport.get(name) ?? []) {
      if (TEST_FILE.test(relative(dirname(path), importer))) continue;
      const start = startOfScript(importer, project.files);
      if (holdsIt(start)) scripts.set(importer, start);
    }
  }
  return [...scripts.values()];
}

/** The source of each program of the project that this file is a part of: commands, Cargo targets and scripts. */
export function programsAround(path: string, project: Project): Source[] | Unknown {
  const { files } = project;
  const holdsIt = (start: CodeStart): boolean => readSource(start, files).files.some((file) => file.path === path);
  const isPython = path.endsWith(".py");
  const made = programsMadeBy(isPython ? "python" : "cargo", project).flatMap(({ folder, start: startIn }) => {
    const start = startIn(files);
    if (isUnknown(start)) return [];
    const reach = [
      folder,
      ...start.importFolders,
      ...Array.from(start.crates?.values() ?? [], (root) => dirname(root)),
    ];
    return reach.some((each) => isInside(each, path)) && holdsIt(start) ? [start] : [];
  });
  const starts = isPython ? [...made, ...scriptsAround(path, holdsIt, project)] : made;
  if (starts.length > MAX_PROGRAMS)
    return { reason: "too many programs share the file that connects under its id; connect in the node's own script" };
  return starts.map((start) => readSource(start, files));
}
