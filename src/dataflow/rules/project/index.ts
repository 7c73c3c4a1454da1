import type { DataflowRule } from "../../rule";
import { commandSuspect } from "./command-suspect";
import { nodeContract } from "./node-contract";
import { pathMissing } from "./path-missing";

/** The rules that read a node's build, files and contract. */
export const PROJECT_RULES: readonly DataflowRule[] = [pathMissing, commandSuspect, nodeContract];
