import { booleanOf, entriesOf, field, type Scalar, scalarField, type Tree } from "../../source/tree";
import { Notes } from "../dora/notes";
import type { Part } from "../dora/written-node";
import { derived, type Flow, type FlowNode } from "../model";
import { localProgramsOf } from "../programs";
import { siteOf } from "../read";
import { type Contract, contractFinder } from "./contracts";
import { definedTypes } from "./definitions";
import { STANDARD_TYPES } from "./urns";

export interface Typing {
  readonly known: ReadonlySet<string>;
  readonly contracts: ReadonlyMap<FlowNode, Contract>;
  /** What is wrong with `types/` and the contracts. */
  readonly notes: Notes;
  readonly severity: "error" | "warning";
}

/** Reads `types/` and the contracts. */
export const typingOf = derived((flow): Typing => {
  const { files } = flow.setting;
  const notes = new Notes();
  const site = siteOf(flow.tree.file, notes, flow.setting);
  const known = new Set([...STANDARD_TYPES, ...definedTypes(flow.folder, files, site)]);
  const find = contractFinder(flow.folder, files);
  const contracts = new Map<FlowNode, Contract>();
  for (const program of localProgramsOf(flow)) {
    const { node, part } = program;
    const siteOfNode = () => ({ ...site, subject: { node: node.id }, within: node.scope.use });
    const contract = part.runs === "path" ? find(program, siteOfNode) : undefined;
    if (contract) contracts.set(node, contract);
  }
  for (const contract of new Set(contracts.values())) for (const type of contract.types) known.add(type);
  return { known, contracts, notes, severity: booleanOf(field(flow.tree, "strict_types")) ? "error" : "warning" };
});

const annotations = new WeakMap<Tree, Map<string, Tree>>();

/** A port's type as the dataflow annotates it, else as its contract does. */
export function typeOf(
  node: FlowNode,
  part: Part,
  side: "input" | "output",
  port: string,
  flow: Flow,
): Scalar | undefined {
  const table = field(part.tree, `${side}_types`);
  if (table && !annotations.has(table)) {
    annotations.set(table, new Map(entriesOf(table).map(({ key, value }) => [key.text, value])));
  }
  const annotated = table && annotations.get(table)?.get(port);
  if (annotated?.kind === "scalar") return annotated;
  return scalarField(typingOf(flow).contracts.get(node)?.[`${side}s`].get(port), "type");
}
