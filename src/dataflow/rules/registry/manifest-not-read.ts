import { join } from "node:path";
import { quoted } from "../../../findings/wording";
import { topOf } from "../../registry/file-names";
import { manifestFolder, REGISTRY } from "../../registry/registry";
import type { RegistryRule } from "../../rule";
import { MANIFEST } from "./examples";

export const manifestNotRead: RegistryRule = {
  code: "MANIFEST_NOT_READ",
  reportedAs: "MANIFEST_MISSING",
  severity: "warning",
  summary: "A file among the manifests ends in `.yml`",
  why: "Only `.yaml` files are read, so the node would seem to have no manifest.",
  remedy: "Rename the file to `<id>.yaml`.",
  examples: {
    bad: MANIFEST,
    good: MANIFEST,
    setup: { file: "registry/manifests/spare-camera.yaml", badFile: "registry/manifests/spare-camera.yml" },
  },
  *check({ root }, { files }) {
    const folder = manifestFolder(root);
    for (const name of files.list(folder).filter((each) => each.endsWith(".yml"))) {
      const at = topOf(join(folder, name), files);
      const detail = `${quoted(name)} is not read, because a manifest's name ends in \`.yaml\``;
      yield { subject: REGISTRY, at, detail, hint: "Rename the file." };
    }
  },
};
