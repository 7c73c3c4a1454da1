import type { DataflowRule } from "../../rule";
import { buildInvalid } from "./build-invalid";
import { commandSuspect } from "./command-suspect";
import { doraVersion } from "./dora-version";
import { envFileMissing } from "./env-file-missing";
import { hubInvalid } from "./hub-invalid";
import { nodeContract } from "./node-contract";
import { pathMissing } from "./path-missing";
import { pathNotBuilt } from "./path-not-built";
import { pathNotRunnable } from "./path-not-runnable";

/** The rules that read a node's build, files and contract. */
export const PROJECT_RULES: readonly DataflowRule[] = [
  hubInvalid,
  commandSuspect,
  buildInvalid,
  pathNotBuilt,
  pathMissing,
  pathNotRunnable,
  envFileMissing,
  nodeContract,
  doraVersion,
];
