import type { DataflowRule } from "../../rule";
import { apiMisused } from "./api-misused";
import { argsInvalid } from "./args-invalid";
import { entryMissing } from "./entry-missing";
import { envInvalid } from "./env-invalid";
import { importInvalid } from "./import-invalid";
import { syntaxInvalid } from "./syntax-invalid";

/** The rules that ask whether a Python node will start, from its files alone. */
export const START_RULES: readonly DataflowRule[] = [
  syntaxInvalid,
  entryMissing,
  importInvalid,
  argsInvalid,
  envInvalid,
  apiMisused,
];
