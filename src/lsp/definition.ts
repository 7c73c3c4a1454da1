// Where "go to definition" leads from an element of a dataflow.

import { contractOf } from "../dataflow/contracts/node-contract";
import type { Flow, FlowNode } from "../dataflow/model";
import { withoutIndex } from "../dataflow/policy";
import { partAt } from "../source/data";
import { SourceFile, type Span } from "../source/file";
import { under } from "../source/files";
import type { Element } from "./element";
import { placesInCode, programStart, type Side } from "./program";

/** The lines that handle, send or read what the element names. For a source, they are the producer's. */
export function codePlacesOf(element: Element, flow: Flow): Span[] {
  switch (element.kind) {
    case "env":
      return element.node.written.parts.flatMap((part) =>
        placesInCode(element.node, part, "env", element.at.text, flow),
      );
    case "output":
      return placesInCode(element.node, element.output.part, "outputs", element.output.name, flow);
    case "port":
      return placesInCode(element.edge.to, element.edge.input.part, "inputs", element.edge.port, flow);
    case "source": {
      const { from, output } = element.edge;
      return from && output ? placesInCode(from, output.part, "outputs", output.name, flow) : [];
    }
    default:
      return [];
  }
}

/** In the node's manifest, or else in its contract. */
function declarationOf(node: FlowNode, side: Side, name: string, flow: Flow): Span[] {
  const { manifest } = node;
  if (manifest && side !== "env") {
    return [partAt(manifest.tree, [side, side === "inputs" && !manifest.inputs.has(name) ? withoutIndex(name) : name])];
  }
  const entry = contractOf(node, flow)?.[side].get(name);
  return entry ? [entry.key] : [];
}

export function definitionsOf(element: Element, flow: Flow): Span[] {
  const inCodeOrDeclared = (node: FlowNode, side: Side): Span[] => {
    const places = codePlacesOf(element, flow);
    return places.length > 0 ? places : declarationOf(node, side, element.at.text, flow);
  };
  switch (element.kind) {
    case "id": {
      const { node } = element;
      if (node.manifest) return [partAt(node.manifest.tree, ["id"])];
      return node.written.parts.flatMap((part) => programStart(node, part, flow));
    }
    case "program":
      return programStart(element.node, element.part, flow);
    case "module": {
      const file = flow.setting.files.read(under(element.folder, element.at.text));
      return file instanceof SourceFile ? [file.top] : [];
    }
    case "source":
      return element.edge.from ? [element.edge.from.written.at] : [];
    case "port":
      return inCodeOrDeclared(element.edge.to, "inputs");
    case "output":
      return inCodeOrDeclared(element.node, "outputs");
    case "env":
      return inCodeOrDeclared(element.node, "env");
  }
}
