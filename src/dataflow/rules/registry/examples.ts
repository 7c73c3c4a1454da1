import { examplePair } from "../../../findings/rule";
import type { RegistryRule } from "../../rule";

export const EVALCARD = "{suite: tests/camera.py, pass_rate: 1, last_run: '2026-11-02'}";

export const MANIFEST = `id: spare-camera
kind: node
provides: [spare_images]
requires: []
inputs: {}
outputs:
  image: {schema: rgb_image, latency_class: soft_rt}
embodiment: {arm: [franka], gripper: any}
safety_class: perception
eval: ${EVALCARD}
origin: hub
source: nodes/camera.py
`;

export const MOTION_MANIFEST = MANIFEST.replace("  image:", "  joint_cmd:").replace("perception", "motion");

/** A valid manifest, and the same with `right` changed to `wrong`. */
export function manifestExamples(right: string, wrong: string, good = MANIFEST): RegistryRule["examples"] {
  return { ...examplePair(good, right, wrong), setup: { file: "registry/manifests/spare-camera.yaml" } };
}
