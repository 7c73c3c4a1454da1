import { names, quoted } from "../../../findings/wording";
import { inManifest } from "../../registry/manifest";
import type { RegistryRule } from "../../rule";
import { manifestExamples } from "./examples";

export const specializesInvalid: RegistryRule = {
  code: "SPECIALIZES_INVALID",
  reportedAs: "GRAPH_INVALID",
  severity: "error",
  summary: "`specializes` names no other manifest with a capability in common",
  why: "A composer chooses between the two nodes for one capability, so both must provide it.",
  remedy: "Name a manifest that provides one of the same capabilities, or remove `specializes`.",
  examples: manifestExamples("origin:", "specializes: recorder\norigin:"),
  *check({ manifests }) {
    for (const manifest of manifests.values()) {
      const { id, specializes, provides } = manifest;
      const general = specializes && specializes !== id ? manifests.get(specializes) : undefined;
      if (!specializes || general?.provides.some((capability) => provides.includes(capability))) continue;
      const why = general ? "has no capability in common with it" : "is no other valid manifest";
      yield {
        ...inManifest(manifest, "specializes"),
        detail: `${quoted(id)} specializes ${quoted(specializes)}, which ${why}`,
        hint: `Name another manifest that provides ${names(provides, "or")}, or remove \`specializes\`.`,
      };
    }
  },
};
