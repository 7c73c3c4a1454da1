import { examplePair } from "../../../findings/rule";
import type { DataflowRule } from "../../rule";

const ORCHARD = `nodes:
  - id: scale
    path: nodes/scale.py
    args: --unit grams
    env: {TARE: 12}
    inputs: {tick: dora/timer/secs/1}
    outputs: [weight]
  - id: sorter
    build: pip install -e .
    path: sort-apples
    inputs:
      weight: scale/weight
`;

/** A valid graph of the `orchard` project, and the same with `right` changed to `wrong`. */
export function orchard(right: string, wrong: string): DataflowRule["examples"] {
  return { ...examplePair(ORCHARD, right, wrong), setup: { project: "orchard" } };
}
