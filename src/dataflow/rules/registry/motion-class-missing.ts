import { names, quoted } from "../../../findings/wording";
import { motionAndSafePorts } from "../../policy";
import { inManifest } from "../../registry/manifest";
import type { RegistryRule } from "../../rule";
import { manifestExamples } from "./examples";

export const motionClassMissing: RegistryRule = {
  code: "MOTION_CLASS_MISSING",
  reportedAs: "GRAPH_INVALID",
  severity: "error",
  summary: "A manifest emits a motion command, but its class is not `motion`",
  why: "The class decides that a node needs an evalcard, and that its commands must pass the guard.",
  remedy: "Set `safety_class: motion`, and give the node an evalcard.",
  examples: manifestExamples("  image:", "  joint_cmd:"),
  *check({ manifests }, { policy }) {
    for (const manifest of manifests.values()) {
      const { id, safety_class, outputs } = manifest;
      const emitted = motionAndSafePorts(policy).filter((port) => outputs.has(port));
      if (emitted.length === 0 || safety_class === "motion") continue;
      const detail = `${quoted(id)} emits ${names(emitted)}, but its class is ${quoted(safety_class)}`;
      yield { ...inManifest(manifest, "safety_class"), detail, hint: "Make it `motion`, and give it an evalcard." };
    }
  },
};
