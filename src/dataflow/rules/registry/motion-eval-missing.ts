import { quoted } from "../../../findings/wording";
import { inManifest } from "../../registry/manifest";
import type { RegistryRule } from "../../rule";
import { EVALCARD, MOTION_MANIFEST, manifestExamples } from "./examples";

export const motionEvalMissing: RegistryRule = {
  code: "MOTION_EVAL_MISSING",
  reportedAs: "EVAL_MISSING_FOR_MOTION",
  severity: "error",
  summary: "A `motion` manifest has no evalcard",
  why: "Each graph that uses the node would fail.",
  remedy: "Run the node's evaluation, and record it under `eval`.",
  examples: manifestExamples(EVALCARD, "null", MOTION_MANIFEST),
  *check({ manifests }) {
    for (const manifest of manifests.values()) {
      if (manifest.eval || manifest.safety_class !== "motion") continue;
      yield {
        ...inManifest(manifest, "eval"),
        detail: `${quoted(manifest.id)} is a motion node, and has no evalcard`,
        hint: "Run its evaluation, and record `suite`, `pass_rate` and `last_run` under `eval`.",
      };
    }
  },
};
