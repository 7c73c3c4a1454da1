import { isUnknown } from "../../project/unknown";
import type { Part } from "../dora/written-node";
import type { Flow, FlowNode } from "../model";
import { sourceOf } from "../project/sources";
import { codeOf } from "./code";
import { type PortUse, readOutputsOf, useOfInput, useOfOutput } from "./ports";

export interface UncheckedCode {
  readonly node: string;
  readonly what: "program" | "inputs" | "outputs";
  readonly reason: string;
}

function uncheckedPart(node: FlowNode, part: Part, flow: Flow): UncheckedCode[] {
  if (isUnknown(sourceOf(node, part, flow))) return [];
  const source = codeOf(node, part, flow);
  if (isUnknown(source)) return [{ node: node.id, what: "program", reason: source.reason }];
  const first = (what: UncheckedCode["what"], uses: PortUse[]): UncheckedCode[] =>
    uses.flatMap((use) => (use.is === "unknown" ? [{ node: node.id, what, reason: use.reason }] : [])).slice(0, 1);
  const inputs = node.inputs.filter(({ input }) => input.part === part);
  const outputs = [...readOutputsOf(node).keys()].filter((output) => output.part === part);
  return [
    ...source.unread.slice(0, 1).map(({ reason }) => ({ node: node.id, what: "program" as const, reason })),
    ...first(
      "inputs",
      inputs.map((edge) => useOfInput(edge, flow)),
    ),
    ...first(
      "outputs",
      outputs.map((output) => useOfOutput(node, output, flow)),
    ),
  ];
}

/** What could not be judged in code that was found. A node whose source is unknown is not listed here. */
export function uncheckedCode(flow: Flow): UncheckedCode[] {
  return flow.nodes.flatMap((node) => node.written.parts.flatMap((part) => uncheckedPart(node, part, flow)));
}
