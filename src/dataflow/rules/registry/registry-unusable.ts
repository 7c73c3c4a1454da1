import type { RegistryRule } from "../../rule";
import { manifestExamples } from "./examples";

export const registryUnusable: RegistryRule = {
  code: "REGISTRY_UNUSABLE",
  reportedAs: "GRAPH_INVALID",
  severity: "error",
  summary: "The registry is missing, or one of its files is invalid",
  why: "The safety rules rest on the manifests. While one cannot be read, breaks the manifest schema or repeats an id, no graph passes.",
  remedy: "Correct the file at the place that the finding shows.",
  examples: manifestExamples("safety_class: perception", "safety_class: harmless"),
  check: ({ faults }) => faults,
};
