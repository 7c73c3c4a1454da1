import { examplePair } from "../../../findings/rule";
import type { DataflowRule } from "../../rule";

const CONVEYOR = `nodes:
  - id: scale
    path: nodes/scale.py
    inputs: {tick: dora/timer/millis/100}
    outputs: [weight, status]
  - id: sorter
    path: nodes/sorter.py
    inputs:
      weight: scale/weight
      poll: dora/timer/secs/1
    outputs: [rejected]
  - id: display
    path: dynamic
    inputs:
      rejected: sorter/rejected
`;

/** A valid graph of the `conveyor` project, and the same with `right` changed to `wrong`. */
export function conveyor(right: string, wrong: string): DataflowRule["examples"] {
  return { ...examplePair(CONVEYOR, right, wrong), setup: { project: "conveyor" } };
}
