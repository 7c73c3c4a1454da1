import { memoize } from "../../source/memo";
import { booleanOf, entriesOf, field, type Scalar, scalarField, type Tree } from "../../source/tree";
import type { Flaw, Notes } from "../dora/notes";
import type { Part } from "../dora/written-node";
import { derived, type Flow, type FlowNode } from "../model";
import { siteOf } from "../read";
import { definedTypes } from "../typing/definitions";
import { STANDARD_TYPES } from "../typing/urns";
import type { Contract, ContractFile } from "./contract";
import { adjacentContractsOf, contractReader, hubPackagesOf } from "./read-by-dora";

export interface Typing {
  readonly known: ReadonlySet<string>;
  /** The contracts that dora applies: those beside a program, and those of hub packages. */
  readonly contracts: ReadonlyMap<FlowNode, Contract>;
  /** All that is wrong with a contract, the types that it names included. */
  flawsOf(file: ContractFile): readonly Flaw[];
  /** What is wrong with `types/`. */
  readonly notes: Notes;
  readonly severity: "error" | "warning";
}

function contractFilesOf(flow: Flow): [FlowNode, ContractFile][] {
  const found: [FlowNode, ContractFile][] = [];
  for (const [{ node }, file] of adjacentContractsOf(flow)) if (file.applies) found.push([node, file]);
  for (const [node, answer] of hubPackagesOf(flow)) if (answer.kind === "found") found.push([node, answer]);
  return found;
}

export function hasStrictTypes(flow: Flow): boolean {
  return booleanOf(field(flow.tree, "strict_types")) === true;
}

/** Reads `types/` and the contracts. */
export const typingOf = derived((flow): Typing => {
  const site = siteOf(flow.tree.file, flow.setting, flow.dora);
  const defined = flow.dora.has("portTypes") ? definedTypes(flow.folder, flow.setting.files, site) : [];
  const known = new Set([...STANDARD_TYPES, ...defined]);
  const files = contractFilesOf(flow);
  for (const contract of new Set(files.map(([, file]) => file.contract))) {
    for (const type of contract?.types.keys() ?? []) known.add(type);
  }
  const unknownTypesIn = memoize((contract: Contract) => contractReader().unknownTypesIn(contract, known));
  const flawsOf = ({ contract, flaws }: ContractFile): readonly Flaw[] =>
    !contract || flaws.length > 0 ? flaws : unknownTypesIn(contract);
  const contracts = new Map<FlowNode, Contract>();
  for (const [node, file] of files) if (file.contract && flawsOf(file).length === 0) contracts.set(node, file.contract);
  return { known, contracts, flawsOf, notes: site.notes, severity: hasStrictTypes(flow) ? "error" : "warning" };
});

const annotationsIn = memoize((table: Tree) => new Map(entriesOf(table).map(({ key, value }) => [key.text, value])));

/** A port's type as the dataflow annotates it, else as its contract does. */
export function typeOf(
  node: FlowNode,
  part: Part,
  side: "input" | "output",
  port: string,
  flow: Flow,
): Scalar | undefined {
  if (!flow.dora.has("portTypes")) return undefined;
  const table = field(part.tree, `${side}_types`);
  const annotated = table && annotationsIn(table).get(port);
  if (annotated?.kind === "scalar") return annotated;
  return scalarField(typingOf(flow).contracts.get(node)?.[`${side}s`].get(port)?.value, "type");
}
