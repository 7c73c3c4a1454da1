import { names, quoted } from "../../findings/wording";
import type { Files } from "../../source/files";
import type { Flow } from "../model";
import { pathFromRoot, topOf } from "../registry/file-names";
import { REGISTRY } from "../registry/registry";
import { type FlowFault, onNode, vettedNodes } from "../rule";
import { type Difference, differences, recordIdOf } from "./compare";
import { readLock, type UnusableLock } from "./format";
import { lockPath } from "./place";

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
