// The `dora-node.yml` that lies beside a node's program, or above it.
import { dirname, join, normalize } from "node:path";
import { foldersUpFrom } from "../../project/folders";
import { type Files, isInside } from "../../source/files";
import { memoize } from "../../source/memo";
import { derived, type LocalProgram } from "../model";
import { CONTRACT_NAME, type ContractFile, entrypointOf } from "./contract";

/** Most graphs have no contract, so its reader is loaded on first use. */
export const contractReader = memoize(() => require("./contract-file") as typeof import("./contract-file"));

export interface NearestContract extends ContractFile {
  /** Its `entrypoint` names the program. */
  readonly applies: boolean;
}

export function nearestContract(program: string, top: string, files: Files): NearestContract | undefined {
  if (program === top || !isInside(top, program)) return undefined;
  const folder = foldersUpFrom(dirname(program), top).find((each) => files.kind(join(each, CONTRACT_NAME)));
  if (!folder) return undefined;
  const file = contractReader().readContractFile(join(folder, CONTRACT_NAME), files);
  return { ...file, applies: !!file.contract && join(folder, entrypointOf(file.contract)) === program };
}

/** dora looks no higher than the dataflow's folder. */
export const adjacentContractsOf = derived((flow) => {
  const nearestTo = memoize((path: string) => nearestContract(normalize(path), flow.folder, flow.setting.files));
  const byProgram = new Map<LocalProgram, NearestContract>();
  for (const program of flow.dora.has("readsContracts") ? flow.localPrograms : []) {
    const found = program.part.runs === "path" && nearestTo(program.path);
    if (found) byProgram.set(program, found);
  }
  return byProgram;
});
