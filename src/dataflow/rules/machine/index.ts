import { buildNotRun } from "./build-not-run";
import { deviceMissing } from "./device-missing";
import { doraVersionHere } from "./dora-version";
import { packageMissing } from "./package-missing";
import { packageVersion } from "./package-version";
import { pathMissingHere, pythonAbsent } from "./paths";
import type { MachineCheck, MachineRule } from "./rule";
import { syntaxInvalidHere } from "./syntax-invalid";

/** The rules that only `preflight` has. */
export const MACHINE_RULES: readonly MachineRule[] = [buildNotRun, packageMissing, packageVersion, deviceMissing];

/** Those, and what the machine adds to rules of `validate`. */
export const MACHINE_CHECKS: readonly MachineCheck[] = [
  ...MACHINE_RULES,
  doraVersionHere,
  pathMissingHere,
  pythonAbsent,
  syntaxInvalidHere,
];
