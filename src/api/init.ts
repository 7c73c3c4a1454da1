import { resolve } from "node:path";
import { examineDataflow } from "../dataflow/examine";
import { type NodeNote, planInit } from "../dataflow/init/plan";
import { VOCABULARY_HEADING } from "../dataflow/init/text";
import { hasLock } from "../dataflow/lock/place";
import type { Flow } from "../dataflow/model";
import { registryToExtend, vocabularyPath } from "../dataflow/registry/registry";
import type { Finding } from "../findings/finding";
import type { RuledFault } from "../findings/rule";
import { asErrors } from "../findings/rule";
import { quoted } from "../findings/wording";
import { destinationOf, leadsInside } from "../source/files";
import { UsageError } from "../source/usage-error";
import { dataflowSetting } from "../workspace/dataflow-setting";
import { scanFolder } from "../workspace/discovery";
import type { Project, Workspace } from "../workspace/workspace";
import { type Opened, openGraph } from "./inspection";
import { refusal, type WithFaults } from "./registry";

export interface InitReport {
  /** False when a graph or the registry has errors, or when there is still no manifest at all. */
  ok: boolean;
  /** With any of these, nothing was written. */
  errors: Finding[];
  /** New files. */
  written: string[];
  /** The vocabulary, when entries were added at its end. */
  extended: string[];
  /** Nodes that got no manifest. */
  skipped: NodeNote[];
  /** Nodes that got one, which a person must look at first. */
  review: NodeNote[];
  hint?: string;
}

function graphsAt(path: string, workspace: Workspace): Opened[] {
  const { host, cwd } = workspace;
  if (path === "" || host.kind(resolve(cwd, path)) !== "folder") return [openGraph(workspace, path)];
  const found = scanFolder(path, workspace).found.map(({ name }) => openGraph(workspace, name));
  const dataflows = found.filter(({ dialect }) => dialect === "dataflow");
  if (dataflows.length === 0) throw new UsageError(`found no dataflow in the folder ${path}`);
  return dataflows;
}

/** A graph's faults would become part of its manifests, so it must pass dora's own rules. */
function readGraphs(graphs: readonly Opened[]): { flows: Flow[]; faults: RuledFault[] } {
  const examined = graphs.map(({ workspace, project, dialect, content, file }) => {
    if (dialect === "campaign") throw new UsageError(`${quoted(file.name)} is a campaign, which needs no registry`);
    const setting = dataflowSetting(workspace, { ...project, usesRegistry: false });
    return examineDataflow(content, { ...setting, declinesRegistry: true });
  });
  return {
    flows: examined.flatMap(({ flow }) => flow ?? []),
    faults: examined.flatMap(({ faults }) => faults.filter(({ severity }) => severity === "error")),
  };
}

const NOT_WRITTEN: InitReport = { ok: false, errors: [], written: [], extended: [], skipped: [], review: [] };

function writeAll(texts: ReadonlyMap<string, string>, root: string, { files, machine }: Project): void {
  const outside = [...texts.keys()].find((path) => !leadsInside(root, path, files));
  if (outside) throw new UsageError(`${quoted(files.nameOf(outside))} leads outside the root, so nothing was written`);
  for (const [path, text] of texts) machine.write(destinationOf(path, files) ?? path, text);
}

export function initRegistryOf(workspace: Workspace, paths: readonly string[]): WithFaults<InitReport> {
  const graphs = paths.flatMap((path) => graphsAt(path, workspace));
  const project = graphs[0]?.project ?? workspace.project();
  const { root = workspace.cwd, files } = project;
  const stranger = graphs.find((graph) => graph.project.root !== project.root);
  if (stranger) throw new UsageError(`${quoted(stranger.file.name)} has another root; choose one with --root`);
  const registry = registryToExtend(root, files);
  const { flows, faults } = readGraphs(graphs);
  if (faults.length + registry.faults.length > 0)
    return refusal(NOT_WRITTEN, [...faults, ...asErrors(registry.faults)]);
  const plan = planInit(flows, registry, project.config.dataflow, files);
  const earlier = registry.vocabulary?.file;
  const changesVocabulary = earlier ? plan.vocabulary !== "" : plan.manifests.size > 0;
  const vocabulary = earlier
    ? earlier.content + plan.vocabulary.replaceAll("\n", earlier.lineBreak)
    : VOCABULARY_HEADING + plan.vocabulary;
  // The vocabulary is first, so that no manifest ever names a schema that is not there.
  const texts = new Map([
    ...(changesVocabulary ? [[vocabularyPath(root), vocabulary] as const] : []),
    ...plan.manifests,
  ]);
  writeAll(texts, root, project);
  const isExtended = (path: string): boolean => path === earlier?.path;
  const hint = "The registry is locked. Graphs that depend on these files fail until a reviewer runs `registry lock`.";
  const report = {
    ok: registry.manifests.size + plan.manifests.size > 0,
    errors: [],
    written: [...texts.keys()].filter((path) => !isExtended(path)).map(files.nameOf),
    extended: [...texts.keys()].filter(isExtended).map(files.nameOf),
    skipped: [...plan.skipped],
    review: [...plan.review],
    ...(texts.size > 0 && hasLock(root, files) && { hint }),
  };
  return { faults: [], report };
}
