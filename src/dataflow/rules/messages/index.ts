import type { DataflowRule } from "../../rule";
import { inputUnwired } from "./input-unwired";
import { messageMismatch } from "./message-mismatch";

/** The rules about what travels along an edge. */
export const MESSAGE_RULES: readonly DataflowRule[] = [messageMismatch, inputUnwired];
