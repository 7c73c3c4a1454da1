// The contract of a node, wherever it is kept.
import { basename, join } from "node:path";
import { ifKnown } from "../../project/unknown";
import { derived, derivedByProgram, derivedFor, type Flow, type FlowNode, type LocalProgram } from "../model";
import { productOf } from "../project/products";
import { CONTRACT_NAME, type Contract, type ContractFile, entrypointOf } from "./contract";
import { typingOf } from "./port-types";
import { adjacentContractsOf, contractReader, hubPackagesOf, nearestContract } from "./read-by-dora";

export interface NodeContract extends Contract {
  /** dora itself reads an `adjacent` contract and a `hub` one, but not a `package`'s. */
  readonly origin: "adjacent" | "package" | "hub";
}

const contractAbove = derivedFor((path: string, flow) => nearestContract(path, flow.project.folder, flow));

function packageContractOf(program: LocalProgram, flow: Flow): ContractFile | undefined {
  const { files } = flow.setting;
  const product = ifKnown(productOf(program, flow));
  if (!product) {
    const nearest = contractAbove(program.path, flow);
    return nearest?.applies ? nearest : undefined;
  }
  const path = join(product.folder, CONTRACT_NAME);
  const file = files.kind(path) ? contractReader().readContractFile(path, files) : undefined;
  return !file?.contract || basename(entrypointOf(file.contract), ".exe") === product.name ? file : undefined;
}

/** The `dora-node.yml` of each program's package, unless dora reads that very file beside the program. */
export const packageContractsOf = derivedByProgram((program, flow) => {
  const adjacent = adjacentContractsOf(flow).get(program);
  const file = program.part.runs === "path" && !adjacent?.applies ? packageContractOf(program, flow) : undefined;
  const isReported = file?.flaws[0] && file.flaws[0].at.file.path === adjacent?.flaws[0]?.at.file.path;
  return isReported ? undefined : file;
});

export const contractsOf = derived((flow): ReadonlyMap<FlowNode, NodeContract> => {
  const { contracts: applied, flawsOf } = typingOf(flow);
  const contracts = new Map<FlowNode, NodeContract>();
  for (const [node, contract] of applied) {
    contracts.set(node, { origin: hubPackagesOf(flow).has(node) ? "hub" : "adjacent", ...contract });
  }
  for (const [{ node }, file] of packageContractsOf(flow)) {
    if (file.contract && flawsOf(file).length === 0) contracts.set(node, { origin: "package", ...file.contract });
  }
  return contracts;
});

/** None when the node has no contract, or one that breaks dora's rules. */
export function contractOf(node: FlowNode, flow: Flow): NodeContract | undefined {
  return contractsOf(flow).get(node);
}

/** NODE_CONTRACT reports such a port, as dora does, so the rules about code leave it out. */
export function isOutsideAdjacentContract(
  node: FlowNode,
  side: "inputs" | "outputs",
  port: string,
  flow: Flow,
): boolean {
  const contract = contractOf(node, flow);
  return contract?.origin === "adjacent" && !contract[side].has(port);
}
