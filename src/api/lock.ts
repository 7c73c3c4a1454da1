import { unusableLockFault } from "../dataflow/lock/faults";
import { formatLock, type Lock, readLock } from "../dataflow/lock/format";
import { nodeFilesOf } from "../dataflow/lock/node-code";
import { hasLock, lockPath } from "../dataflow/lock/place";
import { nameFromRoot, pathFromRoot, SHARED_FILES } from "../dataflow/registry/file-names";
import type { Registry } from "../dataflow/registry/registry";
import type { Finding } from "../findings/finding";
import { asErrors } from "../findings/rule";
import { quoted } from "../findings/wording";
import { UsageError } from "../source/usage-error";
import { registryOf } from "../workspace/dataflow-setting";
import type { Project, Workspace } from "../workspace/workspace";
import { refusal, type WithFaults } from "./registry";

export interface LockReport {
  ok: boolean;
  /** Why nothing was written, unless `ok`. */
  errors: Finding[];
  written: string[];
  /** The number of files that the lock records. */
  files: number;
  /** The files that an earlier lock lacks or records otherwise, or that only it has. The reviewer vouches for these. */
  changed: string[];
  /** The nodes that may run code which the lock does not record. */
  incomplete: { node: string; reason: string }[];
}

function lockOf({ root, manifests }: Registry, { files, configPath }: Project): Lock & Pick<LockReport, "incomplete"> {
  const digests = new Map<string, string>();
  const record = (path: string): string => {
    const [name, digest] = [nameFromRoot(path, root, files), files.digest(path)];
    if (digest === undefined) throw new UsageError(`cannot read ${quoted(files.nameOf(path))}, so no lock was written`);
    digests.set(name, digest);
    return name;
  };
  for (const path of [...SHARED_FILES.map((name) => pathFromRoot(name, root, files)), configPath]) {
    if (path && files.kind(path)) record(path);
  }
  const nodes = new Map<string, string[]>();
  const incomplete: LockReport["incomplete"] = [];
  for (const manifest of manifests.values()) {
    const { paths, gaps } = nodeFilesOf(manifest, root, files);
    nodes.set(manifest.id, [...new Set(paths.map(record))]);
    for (const reason of gaps()) incomplete.push({ node: manifest.id, reason });
  }
  return { files: digests, nodes, incomplete };
}

function changedFiles({ files: before }: Lock, { files: after }: Lock): string[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .sort();
}

const NOT_LOCKED: LockReport = { ok: false, errors: [], written: [], files: 0, changed: [], incomplete: [] };

export function lockRegistryOf(workspace: Workspace): WithFaults<LockReport> {
  const project = workspace.project();
  const { files, machine } = project;
  const registry = registryOf(workspace, project);
  const { root } = registry;
  if (registry.faults.length > 0) return refusal(NOT_LOCKED, asErrors(registry.faults));
  const earlier = hasLock(root, files) ? readLock(root, files) : undefined;
  // A later format may record more, and to replace it would drop that without a word.
  if (earlier && "problem" in earlier && earlier.isLater)
    return refusal(NOT_LOCKED, asErrors([unusableLockFault(earlier, root, files)], "SOURCE_CHANGED"));
  const lock = lockOf(registry, project);
  machine.write(lockPath(root), formatLock(lock));
  const report = {
    ok: true,
    errors: [],
    written: [files.nameOf(lockPath(root))],
    files: lock.files.size,
    changed: earlier && "files" in earlier ? changedFiles(earlier, lock) : [],
    incomplete: lock.incomplete,
  };
  return { faults: [], report };
}
