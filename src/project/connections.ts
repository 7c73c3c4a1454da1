// Searches the project for the code of a node that is started by hand. The analysis then confirms what is found.
import { basename, dirname, relative } from "node:path";
import type { Source } from "../code/source";
import { withoutComments } from "../code/tokens";
import type { SourceFile } from "../source/file";
import { isInside } from "../source/files";
import { type CodeStart, startOfScript } from "./code-start";
import { type Project, perProject } from "./folders";
import { readSource } from "./imports";
import { programsMadeBy } from "./makers";
import { indexFiles } from "./search";
import { isUnknown, type Unknown } from "./unknown";

const MAX_PROGRAMS = 50;

const USES_DORA = /\b(?:from|import)[ \t][\w., ]{0,200}?\ba?dora\b|\bDoraNode\b/;
/** `Node("id")`, `Node(node_id="id")`, and `NodeId::from("id".to_string())` in any of Rust's ways to connect. */
const CONNECTS = {
  python: /Node\(\s*(?:\w+\s*=\s*(?:\w+\s*,\s*node_id\s*=\s*)?)?["']([\w.-]+)["']\s*[,)]/g,
  rust: /(?:init_from_node_id|init_flexible|\.node_id|NodeId::from)\([\w\s:(&]{0,200}"([\w.-]+)"/g,
};
const IMPORT = /^[ \t]*(?:from|import)[ \t][^\n(]*(?:\([^()]*\))?/gm;
const TEST_FILE = /(^|[\\/])(tests?[\\/]|test_|conftest\.py$)|_test\.py$/;

function idsIn({ path, text }: SourceFile): string[] {
  const language = path.endsWith(".py") ? "python" : "rust";
  if (text.search(CONNECTS[language]) < 0 || !USES_DORA.test(text)) return [];
  return Array.from(withoutComments(text, language).matchAll(CONNECTS[language]), ([, id = ""]) => id);
}

const importedNamesIn = ({ text }: SourceFile): string[] => text.match(IMPORT)?.join(" ").match(/\w+/g) ?? [];

const filesById = perProject((project) => indexFiles(/\.(py|rs)$/, idsIn, project));
const filesByImport = perProject((project) => indexFiles(/\.py$/, importedNamesIn, project));

/** The Python and Rust files that seem to connect to dora under this id, written as a literal. */
export function filesConnectingAs(id: string, project: Project): string[] | Unknown {
  const index = filesById(project);
  return isUnknown(index) ? index : (index.get(id)?.map(({ path }) => path) ?? []);
}

/** A Python file, and the files other than tests that import it, directly or through others. */
function scriptsAround(path: string, holdsIt: (start: CodeStart) => boolean, project: Project): CodeStart[] {
  const index = filesByImport(project);
  const scripts = new Map([[path, startOfScript(path, project.files)]]);
  for (const module of scripts.keys()) {
    if (isUnknown(index) || scripts.size > MAX_PROGRAMS) break;
    const name = basename(module) === "__init__.py" ? basename(dirname(module)) : basename(module, ".py");
    for (const { path: importer } of index.get(name) ?? []) {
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
    const crates = Array.from(start.crates?.values() ?? [], (root) => dirname(root));
    const reach = [folder, ...start.importFolders, ...crates];
    return reach.some((each) => isInside(each, path)) && holdsIt(start) ? [start] : [];
  });
  const starts = isPython ? [...made, ...scriptsAround(path, holdsIt, project)] : made;
  if (starts.length > MAX_PROGRAMS)
    return { reason: "too many programs share the file that connects under its id; connect in the node's own script" };
  return starts.map((start) => readSource(start, files));
}
