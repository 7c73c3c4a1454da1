import { dirname, resolve } from "node:path";
import { describe, quoted } from "../findings/wording";
import { groupBy } from "../graph/digraph";
import { projectAround } from "../project/folders";
import { type SourceFile, Unreadable } from "../source/file";
import { entriesOf, entryOf, field, isBlank, scalarField } from "../source/tree";
import { readDocument } from "./dora/document";
import type { Dora } from "./dora/dora";
import { readEnv } from "./dora/env";
import { type Expansion, expand, type Placed } from "./dora/expand";
import { dataflowFile } from "./dora/fields";
import { ModuleFiles } from "./dora/module-file";
import { refuse, type Site, siteIn } from "./dora/notes";
import { checkBindings, wireOf } from "./dora/wires";
import { type Edge, envOf, type Flow, type FlowNode, type Setting } from "./model";
import { attestedKeys } from "./policy";
import { readProgram } from "./programs";
import { declarationOf, isVerifier } from "./registry/manifest";
import { absentRegistry, manifestFor, nameTheRoot } from "./registry/registry";

function resolveNode({ id, written, scope }: Placed, folder: string, { registry, policy }: Setting): FlowNode {
  const deploy = written.deploy ?? scope.deploy;
  const workingDir = scalarField(deploy, "working_dir");
  const manifest = registry?.faults.length === 0 ? manifestFor(id, registry) : undefined;
  return {
    id,
    written,
    scope,
    manifest,
    isBridge: manifest?.provides.includes(policy.bridge_capability) ?? false,
    isBarrier: manifest?.provides.includes(policy.barrier_capability) ?? false,
    isVerifier: manifest !== undefined && isVerifier(manifest, policy),
    isGuard: id === policy.guard && manifest !== undefined,
    workingFolder: workingDir ? resolve(folder, workingDir.text) : folder,
    isRemote: field(deploy, "machine") !== undefined || entriesOf(field(deploy, "labels")).length > 0,
    programs: [],
    inputs: [],
    readers: [],
  };
}

function connect(nodes: readonly FlowNode[], byId: Flow["byId"], expansion: Expansion, site: Site): Edge[] {
  // A repeated id is one fault; it need not also cut the edges from the second node.
  const twins = nodes.filter((node) => byId.get(node.id) !== node);
  const twinOutputs = groupBy(
    twins.flatMap((node) => Array.from(node.written.outputs.keys(), (address) => ({ node, address }))),
    ({ node, address }) => `${node.id}/${address}`,
  );
  const edges: Edge[] = [];
  for (const to of nodes) {
    for (const input of to.written.inputs) {
      const wire = wireOf(input, to, expansion, site);
      if (!wire) continue;
      const { source, sourceAt } = wire;
      const address = source.kind === "output" ? source.address : (sourceAt?.text ?? "");
      let from = source.kind === "output" ? byId.get(source.node) : undefined;
      if (from && !from.written.outputs.has(address))
        from = twinOutputs.get(`${from.id}/${address}`)?.[0]?.node ?? from;
      const listed = from?.written.outputs.get(address);
      const output = listed && (from?.manifest?.outputs.has(listed.name) ?? true) ? listed : undefined;
      const port = input.key.text;
      const declaration = to.manifest && declarationOf(to.manifest, port);
      const outputName = address.slice(address.lastIndexOf("/") + 1).trim();
      // With the spread first, V8 makes slower objects: about 15% of the CPU time for 3,000 nodes.
      const edge = { to, port, declaration, from, outputName, output, ...wire };
      edges.push(edge);
      to.inputs.push(edge);
      from?.readers.push(edge);
    }
  }
  if (expansion.uses.length > 0) checkBindings(expansion, new Set(edges.map((edge) => edge.sourceAt)), site);
  return edges;
}

/** Where the faults of a whole file are noted. */
export function siteOf(file: SourceFile, { registry, variable, allowedFields, commands }: Setting, dora: Dora): Site {
  return { ...siteIn(file), dora, commands, vetted: !!registry, variable, allowedFields };
}

function read(file: SourceFile, setting: Setting, dora: Dora): Flow | Unreadable {
  const site = siteOf(file, setting, dora);
  const document = readDocument(file, dataflowFile, "a dataflow", site);
  if (document instanceof Unreadable) return document;
  const { tree, nodes: written } = document;
  if (tree.kind !== "mapping") {
    const hint = "Write a mapping with `nodes:`, and under it a list of nodes.";
    return new Unreadable(file.span(tree.start, tree.start), `the file is ${describe(tree)}, not a dataflow`, hint);
  }
  const list = entryOf(tree, "nodes");
  if (list && (isBlank(list.value) || (list.value.kind === "list" && list.value.items.length === 0))) {
    refuse(site, list.key, "the dataflow has no nodes", "List at least one node under `nodes`.");
  }
  const folder = setting.files.realPath(dirname(file.path)) ?? dirname(file.path);
  const modules = new ModuleFiles(setting.files, folder);
  const topEnv = readEnv(field(tree, "env"), dora);
  const deploy = dora.has("topLevelMachineIsDefault") ? field(tree, "_unstable_deploy") : undefined;
  const expansion = expand(written, { env: topEnv, deploy }, modules, site);
  const nodes = expansion.nodes.map((placed) => resolveNode(placed, folder, setting));
  const byId = new Map<string, FlowNode>();
  for (const node of nodes) {
    if (!byId.has(node.id)) byId.set(node.id, node);
    for (const part of node.written.parts) {
      const program = readProgram(node, part, folder, dora, setting);
      if (program) node.programs.push(program);
    }
  }
  const programs = nodes.flatMap((node) => node.programs);
  return {
    setting,
    policy: setting.policy,
    manifests: setting.registry?.manifests ?? new Map(),
    dora,
    tree,
    folder,
    project: projectAround(folder, setting.cwd, setting.files),
    notes: site.notes,
    nodes,
    byId,
    edges: connect(nodes, byId, expansion, site),
    programs,
    localPrograms: programs.filter((program) => program.origin === "file"),
    modules: expansion.modules,
    moduleNodes: expansion.uses,
    bridges: nodes.filter((node) => node.isBridge),
    barriers: nodes.filter((node) => node.isBarrier),
    topEnv,
    size: document.size + (expansion.modules.size > 0 ? Math.max(modules.size, 100 * nodes.length) : 0),
  };
}

/** A graph that sets an attested key expects a registry's rules, so without one it must not pass. */
function unmetDemand({ nodes, policy, setting }: Flow): Unreadable | undefined {
  const keys = attestedKeys(policy);
  for (const node of nodes) {
    const key = keys.map((name) => envOf(node, name)?.key).find(Boolean);
    if (!key) continue;
    const detail = `the graph sets ${quoted(key.text)}, which only a registry's rules can check, and no registry was found`;
    return new Unreadable(key, detail, `${nameTheRoot(setting.commands)}, or run from inside it.`);
  }
  return undefined;
}

export function readFlowAs(file: SourceFile, setting: Setting, dora: Dora): Flow | Unreadable {
  try {
    const flow = read(file, setting, dora);
    if (flow instanceof Unreadable || setting.registry || setting.declinesRegistry) return flow;
    const demand = unmetDemand(flow);
    return demand ? read(file, { ...setting, registry: absentRegistry(flow.folder, demand) }, dora) : flow;
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}
