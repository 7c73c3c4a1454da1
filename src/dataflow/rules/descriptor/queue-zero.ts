import { numberOf } from "../../../source/tree";
import type { Dora } from "../../dora/dora";
import { type DataflowRule, onEdge } from "../../rule";
import { examplesIn, QUEUED } from "../../rule-examples";

function effectIn(dora: Dora): string {
  if (dora.has("zeroQueueDropsAll")) return "drops every message";
  return dora.has("queuePolicy") ? "keeps 1 message, or 100 under `backpressure`" : "keeps 1 message";
}

export const queueZero: DataflowRule = {
  code: "QUEUE_ZERO",
  severity: "warning",
  summary: "`queue_size: 0` does not mean an unlimited queue",
  why: "dora makes it a queue of one that drops the older message, or of 100 under `backpressure`, which never slows the sender and so can lose messages too. Up to 0.3.7 it drops every message.",
  remedy: "Write the size that you mean: 1 keeps only the latest message.",
  examples: examplesIn("plain", QUEUED, "size: 1", "size: 0"),
  *check({ edges, dora }) {
    for (const edge of edges) {
      if (!edge.queueSize || numberOf(edge.queueSize) !== 0) continue;
      yield {
        ...onEdge(edge),
        at: edge.queueSize,
        detail: `\`queue_size: 0\` is neither unlimited nor no queue: ${dora.name} ${effectIn(dora)}`,
        hint: "Write 1 to keep only the latest message, or a large size to lose fewer. A full queue drops messages, whatever its settings.",
      };
    }
  },
};
