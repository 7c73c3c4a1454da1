// The manifests that a set of graphs lacks, before their ports have schemas.
import { isPattern } from "../../code/names";
import { names, quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import { pyprojectIn } from "../../project/pyproject/manifest";
import { normalizedName } from "../../project/pyproject/name";
import { isLauncher } from "../../project/python/command-line";
import { ifKnown, isUnknown, type Unknown } from "../../project/unknown";
import { leadsInside } from "../../source/files";
import { codeOfParts } from "../code/code";
import { useOfInput, useOfOutput } from "../code/ports";
import { contractOf } from "../contracts/node-contract";
import type { Flow, FlowNode, LocalProgram, Program } from "../model";
import { buildOf } from "../project/builds";
import { productOf } from "../project/products";
import { sourceOf } from "../project/sources";
import { nameFromRoot } from "../registry/file-names";
import { manifestFor, type Registry, withoutFleetStamp } from "../registry/registry";

export type Side = "inputs" | "outputs";
export const SIDES: readonly Side[] = ["outputs", "inputs"];

/** A node in one of the graphs. */
export interface Use {
  readonly node: FlowNode;
  readonly flow: Flow;
}

/** `unused`: a graph has it, and the code is shown not to. `unwired`: only the code or a contract has it. */
export type PortState = "wired" | "unused" | "unwired";
type Ports = ReadonlyMap<string, PortState>;

export interface Draft extends Record<Side, Ports> {
  readonly id: string;
  readonly source: string;
}

export interface Drafts {
  readonly drafts: readonly Draft[];
  readonly refused: readonly { readonly node: string; readonly reason: string }[];
  /** Every node, by the id of the manifest that it has or would have. */
  readonly uses: ReadonlyMap<string, readonly Use[]>;
}

/** The Python distributions that the node's build installs, as far as they may make its command. */
function distributionsFor(program: LocalProgram, flow: Flow): string[] {
  const product = ifKnown(productOf(program, flow));
  const own = product?.tool === "python" ? ifKnown(pyprojectIn(product.folder, flow.setting.files)) : undefined;
  return [...buildOf(program, flow).fromIndex, own?.name ?? ""];
}

function commandSource(program: LocalProgram, flow: Flow): string | Unknown {
  const command = program.relative;
  if (isLauncher(command))
    return { reason: `${quoted(command)} runs whatever \`args\` names; make the program itself the \`path\`` };
  const isOwnName = distributionsFor(program, flow).some((name) => normalizedName(name) === normalizedName(command));
  if (isOwnName) return `pip:${command}`;
  return { reason: `${quoted(command)} is no file, and no Python distribution of that name is known to make it` };
}

function sourceOfProgram(program: Program, flow: Flow, root: string): string | Unknown {
  const { files } = flow.setting;
  if (program.origin !== "file") {
    const start = sourceOf(program, flow);
    return isUnknown(start) ? start : { reason: "its program is no file of the project" };
  }
  const file = files.kind(program.path) === "file" ? files.realPath(program.path) : undefined;
  const written = quoted(program.at.text);
  if (file && leadsInside(root, file, files)) return nameFromRoot(file, root, files);
  if (file) return { reason: `${written} lies outside the root` };
  if (files.kind(program.path)) return { reason: `${written} is a folder here, which dora would try to run` };
  if (program.mayBeCommand && !program.relative.endsWith(".py")) return commandSource(program, flow);
  return { reason: `${written} is no file; if a build makes it, build it first` };
}

/** What a manifest can name as the source of all these nodes, so that they pass PATH_MANIFEST_MISMATCH. */
function commonSource(uses: readonly Use[], root: string): string | Unknown {
  const known = new Set<string>();
  for (const { node, flow } of uses) {
    if (node.programs.length === 0) return { reason: "it names no program" };
    for (const program of node.programs) {
      const source = sourceOfProgram(program, flow, root);
      if (typeof source !== "string") return source;
      known.add(source);
    }
  }
  const [only, second] = known;
  return only && !second ? only : { reason: `a manifest has one source, but this id runs ${names(known)}` };
}

function portsOf(uses: readonly Use[]): Record<Side, Ports> {
  const ports = { inputs: new Map<string, PortState>(), outputs: new Map<string, PortState>() };
  for (const { node, flow } of uses) {
    for (const edge of node.inputs)
      ports.inputs.set(edge.port, useOfInput(edge, flow).is === "unused" ? "unused" : "wired");
    for (const output of node.written.outputs.values())
      ports.outputs.set(output.name, useOfOutput(node, output, flow).is === "unused" ? "unused" : "wired");
    for (const side of SIDES) {
      const inCode = codeOfParts(node, flow).flatMap(({ facts }) => facts[side].names.map(({ text }) => text));
      const shown = [...inCode.filter((name) => !isPattern(name)), ...(contractOf(node, flow)?.[side].keys() ?? [])];
      for (const name of shown) if (!ports[side].has(name)) ports[side].set(name, "unwired");
    }
  }
  return ports;
}

/** `camera-a2` shares the manifest of `camera`, when the graphs have that node too and both run the same program. */
function usesByManifest(flows: readonly Flow[], registry: Registry): Map<string, Use[]> {
  const uses = flows.flatMap((flow) => flow.nodes.map((node) => ({ node, flow })));
  const byId = groupBy(uses, ({ node }) => node.id);
  const sources = new Map(Array.from(byId, ([id, each]) => [id, commonSource(each, registry.root)]));
  return groupBy(uses, ({ node: { id } }) => {
    const first = withoutFleetStamp(id);
    return manifestFor(id, registry)?.id ?? (sources.get(first) === sources.get(id) ? first : id);
  });
}

export function draftsFor(flows: readonly Flow[], registry: Registry): Drafts {
  const uses = usesByManifest(flows, registry);
  const drafts: Draft[] = [];
  const refused: { node: string; reason: string }[] = [];
  for (const [id, each] of uses) {
    if (registry.manifests.has(id)) continue;
    const source = commonSource(each, registry.root);
    if (typeof source === "string") drafts.push({ id, source, ...portsOf(each) });
    else refused.push({ node: id, reason: source.reason });
  }
  return { drafts, refused, uses };
}
