import { quoted } from "../../../findings/wording";
import { inManifest } from "../../registry/manifest";
import type { RegistryRule } from "../../rule";
import { EVALCARD, MANIFEST, manifestExamples } from "./examples";

export const evalcardMissing: RegistryRule = {
  code: "EVALCARD_MISSING",
  reportedAs: "GRAPH_INVALID",
  severity: "error",
  summary: "A manifest that needs an evalcard has none",
  why: "A node that an agent or a third party wrote is trusted only after it was measured.",
  remedy: "Run the node's evaluation, and record it under `eval`.",
  examples: manifestExamples(EVALCARD, "null", MANIFEST.replace("origin: hub", "origin: agent-authored")),
  *check({ manifests }) {
    for (const manifest of manifests.values()) {
      const { origin, trust_tier } = manifest.data;
      const mayLackOne = origin === "hub" || origin === "local" || trust_tier === "sandbox";
      if (manifest.eval || manifest.safety_class === "motion" || mayLackOne) continue;
      yield {
        ...inManifest(manifest, "eval"),
        detail: `${quoted(manifest.id)} has no evalcard, which only a non-motion node with \`origin: hub\`, \`origin: local\` or \`trust_tier: sandbox\` may lack`,
        hint: "Run its evaluation, and record `suite`, `pass_rate` and `last_run` under `eval`.",
      };
    }
  },
};
