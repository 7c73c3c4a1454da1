// Reads a dataflow file or a module file into its nodes, and notes what dora would refuse in it.
import { type SourceFile, Unreadable } from "../../source/file";
import type { Tree } from "../../source/tree";
import { parseYaml } from "../../source/yaml";
import { YamlSyntaxError } from "../../source/yaml-syntax";
import { mayBeMisindented, type Reading } from "./misplaced";
import { Notes, type Site } from "./notes";
import type { Shape } from "./shapes";
import { readNodes, type WrittenNode } from "./written-node";

export interface Document {
  /** With a wrong indentation corrected. There is then always an error about it. */
  readonly tree: Tree;
  readonly nodes: readonly WrittenNode[];
  /** The characters that were parsed. */
  readonly size: number;
}

/** Only a file with a fault needs the search for a wrong indentation. */
const indentation = () => require("./indentation") as typeof import("./indentation");

/** Throws an `Unreadable` for nodes that are past a limit: the whole graph is then refused, also for a module. */
export function readDocument(file: SourceFile, shape: Shape, name: string, site: Site): Document | Unreadable {
  const read = (tree: Tree): Reading | Unreadable => {
    const here = { ...site, notes: new Notes() };
    shape(tree, name, here);
    const nodes = readNodes(tree, here);
    return nodes instanceof Unreadable ? nodes : { tree, nodes, notes: here.notes };
  };
  const tree = parseYaml(file);
  if (tree instanceof Unreadable && !(tree instanceof YamlSyntaxError)) return tree;
  const written = tree instanceof Unreadable ? tree : read(tree);
  if (written instanceof Unreadable && written !== tree) throw written;
  const corrected =
    written instanceof Unreadable || mayBeMisindented(written)
      ? indentation().correctIndentation(file, written, read, site)
      : { reading: written, charactersParsed: 0 };
  if (corrected instanceof Unreadable) return corrected;
  const { reading, charactersParsed } = corrected;
  site.notes.addAll(reading.notes);
  return { tree: reading.tree, nodes: reading.nodes, size: file.text.length + charactersParsed };
}
