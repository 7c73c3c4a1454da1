import type { Output } from "../dataflow/dora/written-node";
import type { Edge, Flow, FlowNode } from "../dataflow/model";
import type { Span } from "../source/file";

/** The part of a dataflow that lies under the cursor. */
export type Element = { readonly at: Span } & (
  | { readonly kind: "id"; readonly node: FlowNode }
  | { readonly kind: "output"; readonly node: FlowNode; readonly output: Output }
  | { readonly kind: "port" | "source"; readonly edge: Edge }
);

function* elementsOf({ nodes }: Flow): Iterable<Element> {
  for (const node of nodes) {
    const { idScalar, outputs } = node.written;
    if (idScalar) yield { kind: "id", node, at: idScalar };
    for (const output of outputs.values()) yield { kind: "output", node, output, at: output.at };
    for (const edge of node.inputs) {
      yield { kind: "port", edge, at: edge.input.key };
      if (edge.sourceAt) yield { kind: "source", edge, at: edge.sourceAt };
    }
  }
}

export function elementAt(flow: Flow, offset: number): Element | undefined {
  for (const element of elementsOf(flow)) {
    const { file, start, end } = element.at;
    if (file === flow.tree.file && start <= offset && offset <= end) return element;
  }
  return undefined;
}
