// Where "go to definition" leads from an element of a dataflow.

import { contractOf } from "../dataflow/contracts/node-contract";
import type { Flow } from "../dataflow/model";
import { withoutIndex } from "../dataflow/policy";
import { partAt } from "../source/data";
import { SourceFile, type Span } from "../source/file";
import { under } from "../source/files";
import type { Element } from "./element";
import { type NodeName, placesInCode, programStart } from "./program";

/** In the node's manifest, or else in its contract. */
function declarationOf({ node, side, text }: NodeName, flow: Flow): Span[] {
  const { manifest } = node;
  if (manifest && side !== "env") {
    return [partAt(manifest.tree, [side, side === "inputs" && !manifest.inputs.has(text) ? withoutIndex(text) : text])];
  }
  const entry = contractOf(node, flow)?.[side].get(text);
  return entry ? [entry.key] : [];
}

export function definitionsOf(element: Element, flow: Flow): Span[] {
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
    default: {
      const places = placesInCode(element.name, flow);
      return places.length > 0 ? places : declarationOf(element.name, flow);
    }
  }
}
