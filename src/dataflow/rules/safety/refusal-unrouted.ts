import { asCertain, examplePair, type Remedy } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { withSlashes } from "../../../source/files";
import type { Flow, FlowNode } from "../../model";
import { MOST_CANDIDATES } from "../../remedies/feeds";
import { isWired } from "../../remedies/ports";
import { connectInput, listOutputs, lists } from "../../remedies/wiring";
import { type DataflowRule, onNode } from "../../rule";

const EXAMPLE = `nodes:
  - id: episode-runner
    inputs:
      reset_refused: reset-service/reset_refused
    outputs: [reset]
  - id: reset-service
    path: ../nodes/reset/service.py
    inputs:
      reset: episode-runner/reset
    outputs: [reset_refused]
`;

/** The refusal goes back to a node that asks for resets and has a port for it. */
function routes(service: FlowNode, flow: Flow): Remedy[] {
  const { output } = flow.policy.refusal;
  const requesters = new Set(
    service.inputs.flatMap(({ from }) => (from?.manifest?.inputs.has(output) && !isWired(from, output) ? [from] : [])),
  );
  return [...requesters].slice(0, MOST_CANDIDATES).map((requester) => {
    const { title, edits } = connectInput(requester, output, service, flow);
    return { title: `let ${quoted(requester.id)} ${title}`, edits };
  });
}

export const refusalUnrouted: DataflowRule = {
  code: "REFUSAL_UNROUTED",
  severity: "error",
  needs: "registry mode",
  summary: "No node reads `reset_refused`",
  why: "dora drops an output that is unlisted or unread. A node that asked for a reset and was refused would wait for ever.",
  remedy: "List `reset_refused` on the service, and wire it into the node that asks for resets.",
  examples: examplePair(EXAMPLE, "    inputs:\n      reset_refused: reset-service/reset_refused\n", ""),
  *check(flow) {
    const { program: suffix, output } = flow.policy.refusal;
    const hasSuffix = (path = ""): boolean => withSlashes(path).endsWith(suffix);
    const services = flow.programs.filter(
      (program) =>
        hasSuffix(program.part.program?.text) ||
        (program.origin === "file" && hasSuffix(flow.setting.files.realPath(program.path))),
    );
    for (const node of new Set(services.map((program) => program.node))) {
      const [isListed, isRead] = [lists(node, output), node.readers.some((edge) => edge.outputName === output)];
      if (isListed && isRead) continue;
      yield {
        ...onNode(node),
        detail: `${isListed ? `${quoted(output)} of ${quoted(node.id)} is consumed by no node` : `${quoted(node.id)} does not list ${quoted(output)}`}, so a refused reset would go unanswered`,
        hint: `List ${quoted(output)} in its \`outputs\`, and wire it into the node that asks for resets.`,
        details: { output },
        remedies: () =>
          (isRead
            ? [{ title: `list ${quoted(output)}`, edits: listOutputs(node, [output], flow) }]
            : routes(node, flow)
          ).map(asCertain),
      };
    }
  },
};
