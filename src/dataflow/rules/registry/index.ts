import type { RegistryRule } from "../../rule";
import { evalcardMissing } from "./evalcard-missing";
import { manifestMisnamed } from "./manifest-misnamed";
import { manifestNotRead } from "./manifest-not-read";
import { manifestSchemaUnknown } from "./manifest-schema-unknown";
import { manifestSourceInvalid } from "./manifest-source-invalid";
import { motionClassMissing } from "./motion-class-missing";
import { motionEvalMissing } from "./motion-eval-missing";
import { motionPortsMissing } from "./motion-ports-missing";
import { registryUnusable } from "./registry-unusable";
import { specializesInvalid } from "./specializes-invalid";
import { vocabularyEntry } from "./vocabulary-entry";

/** The rules of `registry lint`. */
export const REGISTRY_RULES: readonly RegistryRule[] = [
  registryUnusable,
  manifestNotRead,
  vocabularyEntry,
  manifestMisnamed,
  manifestSchemaUnknown,
  motionClassMissing,
  motionEvalMissing,
  motionPortsMissing,
  evalcardMissing,
  specializesInvalid,
  manifestSourceInvalid,
];
