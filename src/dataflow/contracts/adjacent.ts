// The `dora-node.yml` that lies beside a node's program, or above it.
import { dirname, join, normalize } from "node:path";
import { foldersUpFrom } from "../../project/folders";
import { isInside } from "../../source/files";
import { memoize } from "../../source/memo";
import { derivedByProgram, derivedFor, type Flow } from "../model";
import { CONTRACT_NAME, type ContractFile, entrypointOf } from "./contract";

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
