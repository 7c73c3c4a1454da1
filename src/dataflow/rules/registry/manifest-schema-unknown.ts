import { unknownSchemas } from "../../registry/vocabulary";
import type { RegistryRule } from "../../rule";
import { manifestExamples } from "./examples";

export const manifestSchemaUnknown: RegistryRule = {
  code: "MANIFEST_SCHEMA_UNKNOWN",
  reportedAs: "SCHEMA_UNKNOWN",
  severity: "error",
  summary: "A port of a manifest names a schema outside the vocabulary",
  why: "Each graph that uses the node would fail.",
  remedy: "Correct the name, or add it to `registry/schema/schemas.toml`.",
  examples: manifestExamples("rgb_image", "holograms"),
  check: ({ manifests, vocabulary }) =>
    vocabulary ? [...manifests.values()].flatMap((manifest) => [...unknownSchemas(manifest, vocabulary)]) : [],
};
