import { quoted } from "../../../findings/wording";
import { distributionOf, inManifest } from "../../registry/manifest";
import { vettedFile } from "../../registry/registry";
import type { RegistryRule } from "../../rule";
import { manifestExamples } from "./examples";

export const manifestSourceInvalid: RegistryRule = {
  code: "MANIFEST_SOURCE_INVALID",
  reportedAs: "SOURCE_INVALID",
  severity: "warning",
  summary: "A manifest's source is no regular file inside the root",
  why: "Each graph that uses the node would fail. It is only a warning here, because a manifest may be written before its program.",
  remedy: "Write the path of the node's program, relative to the root.",
  examples: manifestExamples("nodes/camera.py", "nodes/spare.py"),
  *check({ manifests, root }, { files }) {
    for (const manifest of manifests.values()) {
      if (distributionOf(manifest.source) || vettedFile(manifest, root, files)) continue;
      yield {
        ...inManifest(manifest, "source"),
        detail: `${quoted(manifest.source)} is no regular file inside the root, so no graph can use ${quoted(manifest.id)}`,
        hint: "Write the path of the node's program, relative to the root.",
      };
    }
  },
};
