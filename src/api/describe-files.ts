// The files that make up a dataflow, so that a launcher can record them and notice a later change.

import { basename, join } from "node:path";
import { nodeFilesOf } from "../dataflow/lock/node-code";
import { lockPath } from "../dataflow/lock/place";
import { sourceFilesOf } from "../dataflow/lock/python-files";
import { namedPlansOf } from "../dataflow/lockstep/plan";
import { type Flow, graphFilesOf } from "../dataflow/model";
import { sourceOf } from "../dataflow/project/sources";
import { nameFromRoot, pathFromRoot, SHARED_FILES } from "../dataflow/registry/file-names";
import { vettedNodes } from "../dataflow/rule";
import { sha256 } from "../host/digest";
import { isUnknown } from "../project/unknown";
import type { SourceFile } from "../source/file";

/** The graph, its modules and its manifests. */
function parsedFiles(flow: Flow): Set<SourceFile> {
  return new Set([...graphFilesOf(flow), ...vettedNodes(flow).map(({ manifest }) => manifest.tree.file)]);
}

function* otherPaths(flow: Flow): Iterable<string | undefined> {
  const { files, registry } = flow.setting;
  for (const { path } of [...flow.localPrograms, ...namedPlansOf(flow)]) yield files.realPath(path);
  for (const node of flow.nodes.filter(({ manifest }) => !manifest)) {
    for (const start of node.programs.map((program) => sourceOf(program, flow)))
      if (!isUnknown(start)) yield* sourceFilesOf(start, files);
  }
  if (!registry) return;
  yield lockPath(registry.root);
  for (const name of SHARED_FILES) yield pathFromRoot(name, registry.root, files);
  for (const manifest of new Set(vettedNodes(flow).map((node) => node.manifest)))
    yield* nodeFilesOf(manifest, registry.root, files).paths;
}

export function digestsOf(flow: Flow, root: string, configPath: string | undefined): Record<string, string> {
  const { files } = flow.setting;
  const digests = new Map<string, string>();
  for (const path of [configPath, ...otherPaths(flow)]) {
    const digest = path && files.digest(path);
    if (path && digest) digests.set(nameFromRoot(path, root, files), digest);
  }
  // These are hashed as they were judged, and not read a second time.
  for (const file of parsedFiles(flow)) {
    const path = file === flow.tree.file ? join(flow.folder, basename(file.path)) : file.path;
    digests.set(nameFromRoot(path, root, files), sha256([file.content]));
  }
  return Object.fromEntries([...digests].sort(([a], [b]) => (a < b ? -1 : 1)));
}
