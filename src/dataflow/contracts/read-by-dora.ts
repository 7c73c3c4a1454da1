// The contracts that dora itself reads: a `dora-node.yml` beside a node's program or above it, and a hub package's.
import { dirname, join, normalize } from "node:path";
import { foldersUpFrom } from "../../project/folders";
import { isInside } from "../../source/files";
import { memoize } from "../../source/memo";
import { field, scalarField } from "../../source/tree";
import { FIELD_VERSIONS } from "../dora/differences";
import { parseHubReference } from "../dora/hub-reference";
import { derived, derivedByProgram, derivedFor, type Flow, type FlowNode } from "../model";
import { CONTRACT_NAME, type ContractFile, entrypointOf } from "./contract";
import type { HubAnswer } from "./hub/resolve";

/** Most graphs have no contract, so its reader is loaded on first use. */
export const contractReader = memoize(() => require("./contract-file") as typeof import("./contract-file"));

export interface NearestContract extends ContractFile {
  /** Its `entrypoint` names the program. */
  readonly applies: boolean;
}

export function nearestContract(path: string, top: string, { setting: { files } }: Flow): NearestContract | undefined {
  const program = normalize(path);
  if (program === top || !isInside(top, program)) return undefined;
  const folder = foldersUpFrom(dirname(program), top).find((each) => files.kind(join(each, CONTRACT_NAME)));
  if (!folder) return undefined;
  const file = contractReader().readContractFile(join(folder, CONTRACT_NAME), files);
  return { ...file, applies: !!file.contract && join(folder, entrypointOf(file.contract)) === program };
}

/** dora looks no higher than the dataflow's folder. */
const contractBeside = derivedFor((path: string, flow) => nearestContract(path, flow.folder, flow));

export const adjacentContractsOf = derivedByProgram(({ part, path }, flow) =>
  part.runs === "path" && flow.dora.has("readsContracts") ? contractBeside(path, flow) : undefined,
);

/** For each `hub` node whose reference is well formed. */
export const hubPackagesOf = derived((flow): ReadonlyMap<FlowNode, HubAnswer> => {
  const answers = new Map<FlowNode, HubAnswer>();
  const nodes = flow.nodes.filter(({ written }) => field(written.tree, "hub"));
  if (nodes.length === 0 || !flow.dora.knows(FIELD_VERSIONS.node, "hub")) return answers;
  const resolve = (require("./hub/resolve") as typeof import("./hub/resolve")).hubResolver(flow);
  for (const node of nodes) {
    const reference = parseHubReference(scalarField(node.written.tree, "hub")?.text ?? "");
    if (reference) answers.set(node, resolve(reference, node.id));
  }
  return answers;
});
