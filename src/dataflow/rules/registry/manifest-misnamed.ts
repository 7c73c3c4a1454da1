import { basename } from "node:path";
import { quoted } from "../../../findings/wording";
import { inManifest } from "../../registry/manifest";
import type { RegistryRule } from "../../rule";
import { manifestExamples } from "./examples";

export const manifestMisnamed: RegistryRule = {
  code: "MANIFEST_MISNAMED",
  reportedAs: "GRAPH_INVALID",
  severity: "error",
  summary: "A manifest's id is not its file's name",
  why: "People and tools find the manifest of a node by its file name.",
  remedy: "Name the file `<id>.yaml`.",
  examples: manifestExamples("id: spare-camera", "id: other-camera"),
  *check({ manifests }) {
    for (const manifest of manifests.values()) {
      const { id, tree } = manifest;
      if (id === basename(tree.file.path, ".yaml")) continue;
      const detail = `the id ${quoted(id)} is not the file's name`;
      yield { ...inManifest(manifest, "id"), detail, hint: `Name the file ${quoted(`${id}.yaml`)}.` };
    }
  },
};
