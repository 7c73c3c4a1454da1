import type { Output, Part } from "../dataflow/dora/written-node";
import type { Edge, Flow, FlowNode } from "../dataflow/model";
import { type Scalar, scalarField } from "../source/tree";
import type { FlowFile } from "./flows";

/** The part of a dataflow that lies under the cursor. */
export type Element = { readonly at: Scalar } & (
  | { readonly kind: "id"; readonly node: FlowNode }
  | { readonly kind: "program" | "env"; readonly node: FlowNode; readonly part: Part }
  | { readonly kind: "output"; readonly node: FlowNode; readonly output: Output }
  | { readonly kind: "port" | "source"; readonly edge: Edge }
  | { readonly kind: "module"; readonly folder: string }
);

function* elementsOf({ nodes, moduleNodes }: Flow): Iterable<Element> {
  for (const node of nodes) {
    const { idScalar, outputs, parts, env } = node.written;
    if (idScalar) yield { kind: "id", node, at: idScalar };
    for (const part of parts) {
      if (part.program) yield { kind: "program", node, part, at: part.program };
      for (const layer of env) for (const { key } of layer.values()) yield { kind: "env", node, part, at: key };
    }
    for (const output of outputs.values()) yield { kind: "output", node, output, at: output.at };
    for (const edge of node.inputs) {
      yield { kind: "port", edge, at: edge.input.key };
      if (edge.sourceAt) yield { kind: "source", edge, at: edge.sourceAt };
    }
  }
  for (const { written, scope } of moduleNodes) {
    const at = scalarField(written.tree, "module");
    if (at) yield { kind: "module", folder: scope.folder, at };
  }
}

export function elementAt({ flow, path }: FlowFile, offset: number): Element | undefined {
  for (const element of elementsOf(flow)) {
    const { file, start, end } = element.at;
    if (file.path === path && start <= offset && offset <= end) return element;
  }
  return undefined;
}
