import { valuesIn } from "../dataflow/dora/env";
import type { Output, Part } from "../dataflow/dora/written-node";
import type { Edge, Flow, FlowNode } from "../dataflow/model";
import { type Scalar, scalarField } from "../source/tree";
import type { FlowFile } from "./flows";
import type { NodeName } from "./program";

/** The part of a dataflow that lies under the cursor. The `name` of a source is the producer's, if there is one. */
export type Element = { readonly at: Scalar } & (
  | { readonly kind: "id"; readonly node: FlowNode }
  | { readonly kind: "program"; readonly node: FlowNode; readonly part: Part }
  | { readonly kind: "env"; readonly name: NodeName }
  | { readonly kind: "output"; readonly name: NodeName; readonly output: Output }
  | { readonly kind: "port"; readonly name: NodeName; readonly edge: Edge }
  | { readonly kind: "source"; readonly name: NodeName | undefined; readonly edge: Edge }
  | { readonly kind: "module"; readonly folder: string }
);

function outputName(node: FlowNode, { part, name }: Output): NodeName {
  return { node, parts: [part], side: "outputs", text: name };
}

function* elementsOf({ nodes, moduleNodes }: Flow): Iterable<Element> {
  for (const node of nodes) {
    const { idScalar, outputs, parts, env } = node.written;
    if (idScalar) yield { kind: "id", node, at: idScalar };
    for (const part of parts) if (part.program) yield { kind: "program", node, part, at: part.program };
    for (const { key } of valuesIn(env))
      yield { kind: "env", name: { node, parts, side: "env", text: key.text }, at: key };
    for (const output of outputs.values())
      yield { kind: "output", name: outputName(node, output), output, at: output.at };
    for (const edge of node.inputs) {
      const { input, port, from, output, sourceAt } = edge;
      yield { kind: "port", name: { node, parts: [input.part], side: "inputs", text: port }, edge, at: input.key };
      if (sourceAt) yield { kind: "source", name: from && output && outputName(from, output), edge, at: sourceAt };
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
