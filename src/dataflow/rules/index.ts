import type { DataflowRule } from "../rule";
import { bringupEnvForbidden } from "./bringup-env-forbidden";
import { byteOrderMark } from "./byte-order-mark";
import { clockCommitCount } from "./clock-commit-count";
import { clockCycle } from "./clock-cycle";
import { clockDropped } from "./clock-dropped";
import { clockPathIncomplete } from "./clock-path-incomplete";
import { clockSourceInvalid } from "./clock-source-invalid";
import { CODE_RULES } from "./code";
import { dialogueGoalLeak } from "./dialogue-goal-leak";
import { embodimentMismatch } from "./embodiment-mismatch";
import { envAltered } from "./env-altered";
import { envUnset } from "./env-unset";
import { episodicNotABackEdge } from "./episodic-not-a-back-edge";
import { evalMissingForMotion } from "./eval-missing-for-motion";
import { fieldIgnored } from "./field-ignored";
import { graphInvalid } from "./graph-invalid";
import { ignoreInvalid } from "./ignore-invalid";
import { inputNoProducer } from "./input-no-producer";
import { installMissing } from "./install-missing";
import { launchUnvetted } from "./launch-unvetted";
import { manifestMissing } from "./manifest-missing";
import { mobileGuardIncomplete } from "./mobile-guard-incomplete";
import { motionUngated } from "./motion-ungated";
import { nodeIdDuplicate } from "./node-id-duplicate";
import { operatorUnlaunchable } from "./operator-unlaunchable";
import { oracleLeak } from "./oracle-leak";
import { oracleRelay } from "./oracle-relay";
import { pathManifestMismatch } from "./path-manifest-mismatch";
import { pathNotPortable } from "./path-not-portable";
import { perceptionRungViolation } from "./perception-rung-violation";
import { portUndeclared } from "./port-undeclared";
import { PROJECT_RULES } from "./project";
import { queueZero } from "./queue-zero";
import { rateIncompatible } from "./rate-incompatible";
import { refusalUnrouted } from "./refusal-unrouted";
import { schemaMismatch } from "./schema-mismatch";
import { schemaUnknown } from "./schema-unknown";
import { sourceChanged } from "./source-changed";
import { sourceInvalid } from "./source-invalid";
import { turnPlanAbsent } from "./turn-plan-absent";
import { turnPlanStale } from "./turn-plan-stale";
import { turnProtocolBroken } from "./turn-protocol-broken";
import { typeMismatch } from "./type-mismatch";
import { typeUnknown } from "./type-unknown";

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
  ...PROJECT_RULES,
  ...CODE_RULES,
  pathNotPortable,
  portUndeclared,
  operatorUnlaunchable,
  queueZero,
  byteOrderMark,
  ignoreInvalid(() => DATAFLOW_RULES),
  typeUnknown,
  typeMismatch,
  turnPlanAbsent,
  turnPlanStale,
];
