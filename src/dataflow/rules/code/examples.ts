import { examplePair } from "../../../findings/rule";
import type { DataflowRule } from "../../rule";

const IRRIGATION = `nodes:
  - id: probe
    path: nodes/probe.py
    env: {PROBE_DEVICE: /dev/ttyUSB0}
    inputs: {tick: dora/timer/secs/1}
    outputs: [moisture]
  - id: pump
    path: nodes/pump.py
    env: {DRY_BELOW: 0.2}
    inputs:
      moisture: probe/moisture
`;

/** A valid graph of the `irrigation` project, and the same with `right` changed to `wrong`. */
export function irrigation(right: string, wrong: string): DataflowRule["examples"] {
  return { ...examplePair(IRRIGATION, right, wrong), setup: { project: "irrigation" } };
}
