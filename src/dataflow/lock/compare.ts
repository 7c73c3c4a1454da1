// How the files of a graph's nodes differ from what the lock records.
import { groupBy } from "../../graph/digraph";
import { sha256 } from "../../host/digest";
import { ifReadable } from "../../source/file";
import type { Files } from "../../source/files";
import type { FlowNode } from "../model";
import { nameFromRoot, pathFromRoot, SHARED_FILES } from "../registry/file-names";
import { withoutFleetStamp } from "../registry/registry";
import type { Lock } from "./format";
import { nodeFilesOf } from "./node-code";

export interface Difference {
  /** From the root. */
  readonly name: string;
  readonly kind: "changed" | "gone" | "new";
  /** None for a file of the whole registry. */
  readonly nodes: readonly FlowNode[];
}

/** Formats in which CRLF and LF mean the same. In a shell script they do not. */
const ANY_LINE_ENDING = /\.(py|ya?ml|toml|json)$/;

/** git may check a file out with other line endings than it had when it was recorded. */
function differsOnlyInLineEndings(path: string, recorded: string, files: Files): boolean {
  const file = ANY_LINE_ENDING.test(path) ? ifReadable(files.read(path)) : undefined;
  const lf = file?.content.replaceAll("\r\n", "\n");
  if (lf === undefined || lf.includes("\r")) return false;
  return [lf, lf.replaceAll("\n", "\r\n")].some((text) => sha256([text]) === recorded);
}

function changeOf(path: string, recorded: string, files: Files): Difference["kind"] | undefined {
  const digest = files.digest(path);
  if (digest === undefined) return "gone";
  return digest === recorded || differsOnlyInLineEndings(path, recorded, files) ? undefined : "changed";
}

/** The id under which the lock knows a node. A manifest that was deleted still has its record. */
export function recordIdOf({ id, manifest }: FlowNode, { nodes }: Lock): string | undefined {
  return [id, manifest?.id ?? withoutFleetStamp(id)].find((each) => nodes.has(each));
}

export function* differences(lock: Lock, nodes: readonly FlowNode[], root: string, files: Files): Iterable<Difference> {
  const check = (name: string): Difference["kind"] | undefined => {
    const [path, recorded] = [pathFromRoot(name, root, files), lock.files.get(name)];
    return recorded === undefined ? files.kind(path) && "new" : changeOf(path, recorded, files);
  };
  const ofNodes = new Set([...lock.nodes.values()].flat());
  for (const name of new Set([...SHARED_FILES, ...[...lock.files.keys()].filter((each) => !ofNodes.has(each))])) {
    const kind = check(name);
    if (kind) yield { name, kind, nodes: [] };
  }
  const found: Difference[] = [];
  for (const [id, copies] of groupBy(nodes, (node) => recordIdOf(node, lock))) {
    if (id === undefined) continue;
    const recorded = new Set(lock.nodes.get(id));
    // The imports are followed again, because a new file can take an import's place without any recorded one changing.
    const { manifest } = copies[0];
    const present = manifest?.id === id ? nodeFilesOf(manifest, root, files).paths : [];
    for (const name of new Set([...recorded, ...present.map((path) => nameFromRoot(path, root, files))])) {
      const kind = recorded.has(name) ? check(name) : "new";
      if (kind) found.push({ name, kind, nodes: copies });
    }
  }
  for (const same of groupBy(found, ({ name, kind }) => `${kind} ${name}`).values())
    yield { ...same[0], nodes: same.flatMap((each) => each.nodes) };
}
