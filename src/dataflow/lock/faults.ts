// How the files of a graph's nodes differ from what the lock records.
import { names, quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import { sha256 } from "../../host/digest";
import { ifReadable } from "../../source/file";
import type { Files } from "../../source/files";
import type { Flow, FlowNode } from "../model";
import { nameFromRoot, pathFromRoot, SHARED_FILES, topOf } from "../registry/file-names";
import { REGISTRY, withoutFleetStamp } from "../registry/registry";
import { type FlowFault, onNode, vettedNodes } from "../rule";
import { type Lock, readLock, type UnusableLock } from "./format";
import { nodeFilesOf } from "./node-code";
import { lockPath } from "./place";

interface Difference {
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
function recordIdOf({ id, manifest }: FlowNode, { nodes }: Lock): string | undefined {
  return [id, manifest?.id ?? withoutFleetStamp(id)].find((each) => nodes.has(each));
}

function* differences(lock: Lock, nodes: readonly FlowNode[], root: string, files: Files): Iterable<Difference> {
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

const MOST_NODES_NAMED = 3;

const WHAT_HAPPENED: Record<Difference["kind"], string> = {
  changed: "has changed since the registry was locked",
  gone: "was there when the registry was locked, and is now gone or unreadable",
  new: "is new since the registry was locked, or an earlier graphvet did not record it",
};

/** It does not name the command that renews the lock: the party that is checked must not be told to run that. */
const REVIEW = "Undo the change, or have it reviewed. Only the reviewer renews the lock.";

export function unusableLockFault({ problem, isLater }: UnusableLock, root: string, files: Files): FlowFault {
  return {
    subject: REGISTRY,
    at: topOf(lockPath(root), files),
    detail: `the lock ${problem}`,
    hint: `${isLater ? "Upgrade graphvet" : "Restore the lock from version control, or have a reviewer renew it"}. Until then, no graph passes.`,
  };
}

export function* lockFaults(flow: Flow, root: string): Iterable<FlowFault> {
  const { files } = flow.setting;
  const lock = readLock(root, files);
  if ("problem" in lock) return yield unusableLockFault(lock, root, files);
  for (const node of vettedNodes(flow)) {
    if (recordIdOf(node, lock) !== undefined) continue;
    yield {
      ...onNode(node),
      detail: `the lock has no record of ${quoted(node.manifest.id)}`,
      hint: "Use another node, or have this one reviewed. Only the reviewer renews the lock.",
      related: [{ message: "its manifest", at: node.manifest.tree.file.top }],
    };
  }
  for (const { name, kind, nodes } of differences(lock, flow.nodes, root, files)) {
    const at = topOf(pathFromRoot(name, root, files), files);
    const users = names(new Set(nodes.map(({ id }) => id)), "and", MOST_NODES_NAMED);
    yield {
      ...(nodes[0] ? onNode(nodes[0]) : { subject: REGISTRY, at }),
      detail: `${quoted(name)}${nodes[0] ? `, a file of ${users},` : ""} ${WHAT_HAPPENED[kind]}`,
      hint: REVIEW,
    };
  }
}
