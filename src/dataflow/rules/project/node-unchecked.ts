import { quoted } from "../../../findings/wording";
import type { Flow } from "../../model";
import { type DataflowRule, type FlowFault, onNode } from "../../rule";
import { examplesIn } from "../../rule-examples";
import { type Unchecked, uncheckedOf } from "../../unchecked";

export function* faultsOfUnchecked(entries: readonly Unchecked[], flow: Flow): Iterable<FlowFault> {
  for (const { node: id, what, reason } of entries) {
    const node = flow.byId.get(id);
    if (!node) continue;
    yield {
      ...onNode(node),
      detail: `the ${what} of ${quoted(id)} could not be checked: ${reason}`,
      hint: `Remove that cause, or check this graph without ${flow.setting.commands.option("--deny-unchecked")}.`,
    };
  }
}

export const nodeUnchecked: DataflowRule = {
  code: "NODE_UNCHECKED",
  severity: "error",
  summary: "A part of a node could not be checked, and `--deny-unchecked` is on",
  why:
    "Where the files do not show what a node does, graphvet lists the node as unchecked and the graph can still pass. " +
    "A team that wants no node skipped turns each entry of that list into this error.",
  remedy:
    "Remove the cause that the finding names. For a graph that cannot be read, turn `deny_unchecked` off in an override.",
  examples: examplesIn("thorough", "nodes:\n  - id: doorbell\n    path: doorbell.py\n", "doorbell.py", "dynamic"),
  check: (flow) => (flow.setting.deniesUnchecked ? faultsOfUnchecked(uncheckedOf(flow), flow) : []),
};
