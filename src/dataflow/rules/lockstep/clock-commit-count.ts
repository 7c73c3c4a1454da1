import { asCertain, examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { addClock, NO_BARRIER } from "../../lockstep/add-clock";
import { readsOutput, sourceText } from "../../model";
import { isPort } from "../../policy";
import { dropIndex } from "../../remedies/ports";
import { connectClock, rewire } from "../../remedies/wiring";
import { type DataflowRule, onNode } from "../../rule";
import { clock, LOCKSTEP } from "../../rule-examples";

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
    for (const bridge of flow.bridges) {
      const commits = bridge.inputs.filter(({ port }) => isPort(port, commit));
      const [only, second] = commits;
      const isIndexed = only?.port !== commit;
      if (only?.from?.isBarrier && readsOutput(only, commit) && !isIndexed && !second) continue;
      const has = !only
        ? `has no ${quoted(commit)} input`
        : second
          ? `has ${commits.length} ${quoted(commit)} inputs`
          : `reads ${quoted(only.port)} from ${quoted(sourceText(only))}`;
      const related = commits.slice(0, 4).map(({ input }) => ({ message: "a commit input", at: input.key }));
      if (!barriers[0]) {
        const capability = quoted(flow.policy.barrier_capability);
        yield {
          ...onNode(bridge),
          cause: NO_BARRIER,
          detail: `the graph has no clock: no node provides ${capability}, and the bridge ${quoted(bridge.id)} ${has}`,
          hint: `Add a node that provides ${capability}, and give the bridge one ${quoted(commit)} input from it.`,
          related,
          remedies: () => addClock(flow),
        };
        continue;
      }
      yield {
        ...onNode(bridge),
        detail: `the bridge ${quoted(bridge.id)} ${has}, but needs exactly one, named ${quoted(commit)}, from a barrier`,
        hint: `Give it one ${quoted(commit)} input, from ${quoted(`${barriers[0].id}/${commit}`)}.`,
        related,
        remedies: () => {
          if (second) return [];
          if (only && isIndexed) return dropIndex(only);
          return barriers.map((barrier) =>
            asCertain(only ? rewire(only, barrier, commit, flow) : connectClock(bridge, commit, barrier, commit, flow)),
          );
        },
      };
    }
  },
};
