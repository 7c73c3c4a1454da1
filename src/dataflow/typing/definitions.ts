// The types that a project defines in `types/`, beside its dataflow.
import { join } from "node:path";
import { Unreadable } from "../../source/file";
import { type Files, relativePath } from "../../source/files";
import { entriesOf, field } from "../../source/tree";
import { readYaml } from "../../source/yaml";
import { refuse, type Site } from "../dora/notes";
import { record } from "../dora/record";
import { anything, boolean, listOf, mapOf, optional, type Shape, text } from "../dora/shapes";

const DEEPEST_FOLDER = 8;

const lenient = (what: string, fields: Record<string, Shape>, required: string[]): Shape =>
  record({ what, fields, required, ignoresUnknown: true });

export const typeDefinition: Shape = lenient(
  "a type",
  {
    arrow: text,
    description: optional(text),
    params: listOf(lenient("a type's parameter", { name: text, default: anything }, ["name"])),
    fields: listOf(lenient("a type's field", { name: text, type: text, nullable: boolean }, ["name", "type"])),
    metadata: listOf(lenient("a type's metadata", { key: text, description: optional(text) }, ["key"])),
  },
  ["arrow"],
);

const typeFile = lenient("a type file", { types: mapOf(typeDefinition) }, ["types"]);

function typeFilesIn(top: string, files: Files): string[] {
  const found: string[] = [];
  const seen = new Set<string | undefined>();
  const folders = files.kind(top) === "folder" ? [{ folder: top, depth: 0 }] : [];
  for (const { folder, depth } of folders) {
    if (seen.has(files.realPath(folder))) continue;
    seen.add(files.realPath(folder));
    for (const path of files.list(folder).map((name) => join(folder, name))) {
      if (path.endsWith(".yml")) found.push(path);
      else if (depth < DEEPEST_FOLDER && files.kind(path) === "folder")
        folders.push({ folder: path, depth: depth + 1 });
    }
  }
  return found;
}

export function definedTypes(dataflowFolder: string, files: Files, site: Site): string[] {
  const top = join(dataflowFolder, "types");
  return typeFilesIn(top, files).flatMap((path) => {
    const tree = readYaml(path, files);
    if (tree instanceof Unreadable) {
      refuse(site, tree.at, `dora loads every file in \`types/\`, and in this one ${tree.detail}`, tree.hint);
      return [];
    }
    const prefix = relativePath(top, path).slice(0, -".yml".length);
    if (prefix.startsWith("std/")) {
      const hint = "Move the file to a folder of your own.";
      refuse(site, tree.file.top, "dora keeps `types/std/` for its own types", hint);
    }
    typeFile(tree, "a type file", site);
    return entriesOf(field(tree, "types")).map(({ key }) => `${prefix}/${key.text}`);
  });
}
