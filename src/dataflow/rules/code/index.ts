import type { DataflowRule } from "../../rule";
import { envRequired } from "./env-required";
import { envUnread } from "./env-unread";
import { inputUnhandled } from "./input-unhandled";
import { nodeStarved } from "./node-starved";
import { outputNeverSent } from "./output-never-sent";

/** The rules that read a node's code. */
export const CODE_RULES: readonly DataflowRule[] = [
  inputUnhandled,
  outputNeverSent,
  nodeStarved,
  envUnread,
  envRequired,
];
