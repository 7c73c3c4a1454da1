import { names, quoted } from "../../../findings/wording";
import { motionAndSafePorts, withoutIndex } from "../../policy";
import { inManifest } from "../../registry/manifest";
import type { RegistryRule } from "../../rule";
import { MOTION_MANIFEST, manifestExamples } from "./examples";

export const motionPortsMissing: RegistryRule = {
  code: "MOTION_PORTS_MISSING",
  severity: "warning",
  summary: "A `motion` manifest has none of the motion ports",
  why: "The guard rule knows a motion command by the name of its port. A command with another name can reach this node without passing the guard.",
  remedy: "Add the node's command ports to `motion_ports` under `[dataflow]` in graphvet.toml, or rename them.",
  examples: manifestExamples("  joint_cmd:", "  torque:", MOTION_MANIFEST),
  *check({ manifests }, { policy }) {
    const known = new Set(motionAndSafePorts(policy));
    for (const manifest of manifests.values()) {
      const { id, safety_class, inputs, outputs } = manifest;
      const ports = [...inputs.keys(), ...outputs.keys()];
      if (safety_class !== "motion" || ports.some((port) => known.has(port) || known.has(withoutIndex(port)))) continue;
      yield {
        ...inManifest(manifest, "safety_class"),
        detail: `${quoted(id)} is a motion node with no motion port (${names(policy.motion_ports, "or")}), so the guard rule protects nothing there`,
        hint: "Add its command ports to `motion_ports` under `[dataflow]` in graphvet.toml, or rename them.",
      };
    }
  },
};
