import { examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { layers } from "../../../graph/digraph";
import { forwardEdges, participantsOf } from "../../lockstep/participants";
import { isEpisodic } from "../../model";
import { type DataflowRule, onInput } from "../../rule";
import { participant, simulation } from "../../rule-examples";

const EXAMPLE =
  simulation({
    inputs: "\n      reset: episode-runner/reset",
    done: ["episode-runner", "verifier-grasp", "task-manager"],
  }) +
  participant("episode-runner", ["request: task-manager/request", "verdict: verifier-grasp/verdict"], "reset") +
  participant("task-manager", [], "request") +
  participant("verifier-grasp", ["request: task-manager/request"], "verdict");

export const episodicNotABackEdge: DataflowRule = {
  code: "EPISODIC_NOT_A_BACK_EDGE",
  severity: "error",
  needs: "a bridge",
  summary: "An episodic input is fed from earlier in the same turn",
  why:
    "The reader of an episodic input expects each message one turn late. A producer in a lower layer has already " +
    "run, so its message arrives in the same turn, and the reader miscounts.",
  remedy: "Feed the input from a node that runs no earlier than its reader, or use an input that is not episodic.",
  examples: examplePair(
    EXAMPLE,
    "    inputs:\n      request: task-manager/request\n      turn:",
    "    inputs:\n      turn:",
  ),
  *check(flow) {
    const episodic = flow.edges.filter(isEpisodic);
    if (episodic.length === 0) return;
    const layerOf = layers(participantsOf(flow), forwardEdges(flow, participantsOf(flow)));
    for (const edge of episodic) {
      const [produced, read] = [edge.from && layerOf.get(edge.from), layerOf.get(edge.to)];
      if (!edge.from || !produced || !read || produced >= read) continue;
      const [producer, reader] = [quoted(edge.from.id), quoted(edge.to.id)];
      yield {
        ...onInput(edge),
        detail: `${quoted(edge.port)} is episodic, but ${producer} (layer ${produced}) runs before ${reader} (layer ${read}), so the message arrives in the same turn`,
        hint: `Restore the forward input that makes ${producer} run no earlier than ${reader}, or read this on a port that is not episodic.`,
      };
    }
  },
};
