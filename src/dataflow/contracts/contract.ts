import type { Entry, Scalar } from "../../source/tree";
import type { Flaw } from "../dora/notes";

export const CONTRACT_NAME = "dora-node.yml";

/** What a `dora-node.yml` says. An entry's key is the place of the name, and its value holds `type` and the rest. */
export interface Contract {
  readonly entrypoint: Scalar;
  readonly inputs: ReadonlyMap<string, Entry>;
  readonly outputs: ReadonlyMap<string, Entry>;
  readonly env: ReadonlyMap<string, Entry>;
  readonly types: ReadonlyMap<string, Entry>;
}

/** dora applies a contract only when it has no flaw. */
export interface ContractFile {
  readonly contract: Contract | undefined;
  readonly flaws: readonly Flaw[];
}

export function entrypointOf({ entrypoint }: Contract): string {
  return entrypoint.text.replaceAll("\\", "/");
}
