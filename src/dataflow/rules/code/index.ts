import type { DataflowRule } from "../../rule";

/** The rules that read a node's code. */
export const CODE_RULES: readonly DataflowRule[] = [];
