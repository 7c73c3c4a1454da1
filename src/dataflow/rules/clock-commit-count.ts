import { examplePair } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { readsOutput, sourceText } from "../model";
import { isPort } from "../policy";
import { connectClock, rewire } from "../remedies/wiring";
import { type DataflowRule, onNode } from "../rule";
import { clock, LOCKSTEP } from "../rule-examples";

export const clockCommitCount: DataflowRule = {
  code: "CLOCK_COMMIT_COUNT",
  severity: "error",
  needs: "a bridge",
  summary: "A bridge does not get exactly one commit from a barrier",
  why: "The commit tells the simulator to step. With none it never does; with two, or one from elsewhere, it steps before the turn is over.",
  remedy: "Give the bridge one `turn_commit` input, from the barrier's `turn_commit`.",
  examples: examplePair(LOCKSTEP, `      turn_commit: ${clock("turn-barrier/turn_commit")}\n`, ""),
  *check(flow) {
    const { commit } = flow.policy.turn;
    const barriers = flow.barriers.slice(0, 2);
    const source = barriers[0]
      ? quoted(`${barriers[0].id}/${commit}`)
      : `a node that provides ${quoted(flow.policy.barrier_capability)}, which the graph must have`;
    for (const bridge of flow.bridges) {
      const commits = bridge.inputs.filter(({ port }) => isPort(port, commit));
      const [only, second] = commits;
      if (only?.from?.isBarrier && readsOutput(only, commit) && !second) continue;
      const has =
        only && !second
          ? `reads ${quoted(commit)} from ${quoted(sourceText(only))}`
          : `has ${commits.length} ${quoted(commit)} inputs`;
      yield {
        ...onNode(bridge),
        detail: `the bridge ${quoted(bridge.id)} ${has}, but needs exactly one, from a barrier's ${quoted(commit)}`,
        hint: `Give it one ${quoted(commit)} input, from ${source}.`,
        related: commits.slice(0, 4).map(({ input }) => ({ message: "a commit input", at: input.key })),
        remedies: () =>
          (second ? [] : barriers).map((barrier) =>
            only ? rewire(only, barrier, commit, flow) : connectClock(bridge, commit, barrier, commit, flow),
          ),
      };
    }
  },
};
