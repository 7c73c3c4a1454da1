import { examplePair } from "../../../findings/rule";
import { numberOf } from "../../../source/tree";
import { type DataflowRule, onEdge } from "../../rule";
import { PLAIN } from "../../rule-examples";

export const queueZero: DataflowRule = {
  code: "QUEUE_ZERO",
  severity: "warning",
  needs: "nothing",
  summary: "`queue_size: 0` does not mean an unlimited queue",
  why: "dora makes it a queue of one that drops the older message, or of 100 under `backpressure`.",
  remedy: "Write the size that you mean: 1 keeps only the latest message.",
  examples: {
    ...examplePair(PLAIN.replace("camera/image", "{source: camera/image, queue_size: 1}"), "size: 1", "size: 0"),
    setup: { project: "plain" },
  },
  *check({ edges }) {
    for (const edge of edges) {
      if (!edge.queueSize || numberOf(edge.queueSize) !== 0) continue;
      yield {
        ...onEdge(edge),
        at: edge.queueSize,
        detail: "`queue_size: 0` is neither unlimited nor no queue: dora keeps 1 message, or 100 under `backpressure`",
        hint: "Write 1 to keep only the latest message, or a large size with `queue_policy: backpressure` to lose none.",
      };
    }
  },
};
