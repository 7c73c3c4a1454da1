import { examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { misspeltKeyFaults } from "../../misspelt-keys";
import { type Edge, ownEnvOf, sourceText } from "../../model";
import { dialogueNodesOf, dialogueTierOf, leaksGoal } from "../../privileges";
import { type DataflowRule, inNode, onInput } from "../../rule";

const EXAMPLE = `nodes:
  - id: episode-runner
    outputs: [episode_goal, script]
  - id: scripted-user
    inputs:
      script: episode-runner/script
    outputs: [human_msg]
  - id: task-manager
    env: {AISLE_TASK_TIER: T4}
    inputs:
      human_msg: scripted-user/human_msg
`;

export const dialogueGoalLeak: DataflowRule = {
  code: "DIALOGUE_GOAL_LEAK",
  severity: "error",
  needs: "manifests",
  summary: "In a dialogue task, the goal reaches the policy, or the dialogue does not",
  why: "At tier T4 the policy must learn its task from what the human says. `episode_goal` holds the final answer, so only verifiers may read it.",
  remedy: "Route `episode_goal` to verifiers alone, and give each T4 node a `human_msg` input.",
  examples: examplePair(
    EXAMPLE,
    "      human_msg:",
    "      episode_goal: episode-runner/episode_goal\n      human_msg:",
  ),
  *check(flow) {
    const { env, dialogue } = flow.policy;
    const declared = dialogueTierOf(flow);
    if (!declared) return;
    yield* misspeltKeyFaults(flow, "tier");
    const isMessage = (edge: Edge): boolean => edge.outputName === dialogue.message;
    const anyoneListens = flow.edges.some(isMessage);
    const seen = new Set();
    for (const { node, tier } of dialogueNodesOf(flow)) {
      const isOwn = ownEnvOf(node, env.tier) === tier;
      if (!isOwn && seen.has(tier)) continue;
      seen.add(tier);
      if (tier.isExpression) {
        const detail = `${quoted(env.tier)} is an expression, so the graph attests no tier, and ${dialogue.tier} is assumed`;
        yield { ...inNode(node, tier.value), detail, hint: "Write out the tier that this run is to measure." };
      } else if (!(isOwn ? node.inputs.some(isMessage) : anyoneListens)) {
        yield {
          ...inNode(node, tier.value),
          detail: `${isOwn ? quoted(node.id) : "the graph"} runs at ${dialogue.tier}, but reads no ${quoted(dialogue.message)}, so it cannot learn its task`,
          hint: `Wire an input of ${isOwn ? quoted(node.id) : "the policy"} from the ${quoted(dialogue.message)} of the node that plays the human.`,
        };
      }
    }
    for (const edge of flow.edges.filter(({ to, outputName }) => leaksGoal(to, outputName, flow))) {
      yield {
        ...onInput(edge),
        detail: `at ${dialogue.tier} only verifiers may read ${quoted(sourceText(edge))}, and ${quoted(edge.to.id)} is not one`,
        hint: `Take this input away: ${quoted(edge.to.id)} must learn the task from ${quoted(dialogue.message)}.`,
        related: [{ message: "the tier", at: declared.value }],
      };
    }
  },
};
