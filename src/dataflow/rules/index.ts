import type { DataflowRule } from "../rule";
import { envRequired } from "./code/env-required";
import { envUnread } from "./code/env-unread";
import { inputUnhandled } from "./code/input-unhandled";
import { nodeStarved } from "./code/node-starved";
import { outputNeverSent } from "./code/output-never-sent";
import { byteOrderMark } from "./descriptor/byte-order-mark";
import { envAltered } from "./descriptor/env-altered";
import { envUnset } from "./descriptor/env-unset";
import { fieldIgnored } from "./descriptor/field-ignored";
import { graphInvalid } from "./descriptor/graph-invalid";
import { ignoreInvalid } from "./descriptor/ignore-invalid";
import { inputNoProducer } from "./descriptor/input-no-producer";
import { nodeIdDuplicate } from "./descriptor/node-id-duplicate";
import { operatorUnlaunchable } from "./descriptor/operator-unlaunchable";
import { pathNotPortable } from "./descriptor/path-not-portable";
import { portUndeclared } from "./descriptor/port-undeclared";
import { queueZero } from "./descriptor/queue-zero";
import { typeMismatch } from "./descriptor/type-mismatch";
import { typeUnknown } from "./descriptor/type-unknown";
import { clockCommitCount } from "./lockstep/clock-commit-count";
import { clockCycle } from "./lockstep/clock-cycle";
import { clockDropped } from "./lockstep/clock-dropped";
import { clockPathIncomplete } from "./lockstep/clock-path-incomplete";
import { clockSourceInvalid } from "./lockstep/clock-source-invalid";
import { episodicNotABackEdge } from "./lockstep/episodic-not-a-back-edge";
import { turnPlanAbsent } from "./lockstep/turn-plan-absent";
import { turnPlanStale } from "./lockstep/turn-plan-stale";
import { turnProtocolBroken } from "./lockstep/turn-protocol-broken";
import { embodimentMismatch } from "./manifests/embodiment-mismatch";
import { installMissing } from "./manifests/install-missing";
import { launchUnvetted } from "./manifests/launch-unvetted";
import { manifestMissing } from "./manifests/manifest-missing";
import { pathManifestMismatch } from "./manifests/path-manifest-mismatch";
import { rateIncompatible } from "./manifests/rate-incompatible";
import { schemaMismatch } from "./manifests/schema-mismatch";
import { schemaUnknown } from "./manifests/schema-unknown";
import { sourceChanged } from "./manifests/source-changed";
import { sourceInvalid } from "./manifests/source-invalid";
import { inputUnwired } from "./messages/input-unwired";
import { messageMismatch } from "./messages/message-mismatch";
import { buildInvalid } from "./project/build-invalid";
import { commandSuspect } from "./project/command-suspect";
import { doraVersion } from "./project/dora-version";
import { envFileMissing } from "./project/env-file-missing";
import { hubInvalid } from "./project/hub-invalid";
import { nodeContract } from "./project/node-contract";
import { nodeUnchecked } from "./project/node-unchecked";
import { pathMissing } from "./project/path-missing";
import { pathNotBuilt } from "./project/path-not-built";
import { pathNotRunnable } from "./project/path-not-runnable";
import { bringupEnvForbidden } from "./safety/bringup-env-forbidden";
import { dialogueGoalLeak } from "./safety/dialogue-goal-leak";
import { evalMissingForMotion } from "./safety/eval-missing-for-motion";
import { mobileGuardIncomplete } from "./safety/mobile-guard-incomplete";
import { motionUngated } from "./safety/motion-ungated";
import { oracleLeak } from "./safety/oracle-leak";
import { oracleRelay } from "./safety/oracle-relay";
import { perceptionRungViolation } from "./safety/perception-rung-violation";
import { refusalUnrouted } from "./safety/refusal-unrouted";
import { apiMisused } from "./start/api-misused";
import { argsInvalid } from "./start/args-invalid";
import { entryMissing } from "./start/entry-missing";
import { envInvalid } from "./start/env-invalid";
import { importInvalid } from "./start/import-invalid";
import { syntaxInvalid } from "./start/syntax-invalid";

/** Causes come before their consequences: a fix belongs to the first rule that offers it. */
export const DATAFLOW_RULES: readonly DataflowRule[] = [
  graphInvalid,
  fieldIgnored,
  nodeIdDuplicate,
  manifestMissing,
  installMissing,
  schemaMismatch,
  inputNoProducer,
  pathManifestMismatch,
  sourceInvalid,
  sourceChanged,
  schemaUnknown,
  embodimentMismatch,
  evalMissingForMotion,
  oracleLeak,
  perceptionRungViolation,
  dialogueGoalLeak,
  bringupEnvForbidden,
  motionUngated,
  mobileGuardIncomplete,
  refusalUnrouted,
  clockSourceInvalid,
  clockCommitCount,
  clockPathIncomplete,
  clockDropped,
  clockCycle,
  episodicNotABackEdge,
  turnProtocolBroken,
  rateIncompatible,
  oracleRelay,
  launchUnvetted,
  envUnset,
  envAltered,
  hubInvalid,
  commandSuspect,
  buildInvalid,
  pathNotBuilt,
  pathMissing,
  pathNotRunnable,
  envFileMissing,
  nodeContract,
  doraVersion,
  syntaxInvalid,
  entryMissing,
  importInvalid,
  argsInvalid,
  envInvalid,
  apiMisused,
  inputUnhandled,
  outputNeverSent,
  nodeStarved,
  envUnread,
  envRequired,
  messageMismatch,
  inputUnwired,
  pathNotPortable,
  portUndeclared,
  operatorUnlaunchable,
  queueZero,
  byteOrderMark,
  ignoreInvalid(() => [...DATAFLOW_RULES, ...(require("./machine") as typeof import("./machine")).MACHINE_RULES]),
  typeUnknown,
  typeMismatch,
  turnPlanAbsent,
  turnPlanStale,
  nodeUnchecked,
];
