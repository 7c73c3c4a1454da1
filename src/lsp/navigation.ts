// What hover says of an element, and where its definition is.

import { type Edge, type Flow, type FlowNode, isClock, isEpisodic, sourceText } from "../dataflow/model";
import { withoutIndex } from "../dataflow/policy";
import { typeOf } from "../dataflow/typing/port-types";
import { partAt } from "../source/data";
import type { Span } from "../source/file";
import type { Element } from "./element";

const facts = (title: string, parts: readonly (string | false | undefined)[]): string => {
  const known = parts.filter(Boolean);
  return known.length > 0 ? `${title}: ${known.join(", ")}` : title;
};

function describeNode({ manifest }: FlowNode): string | undefined {
  return (
    manifest &&
    `${manifest.id}: ${manifest.safety_class} node, provides ${manifest.provides.join(", ")}\nsource: ${manifest.source}`
  );
}

function describeOutput(node: FlowNode, address: string, flow: Flow): string {
  const output = node.written.outputs.get(address);
  const schema = node.manifest?.outputs.get(output?.name ?? address)?.schema;
  const type = output && typeOf(node, output.part, "output", output.name, flow)?.text;
  return facts(`output ${node.id}/${address}`, [schema && `schema ${schema}`, type && `type ${type}`]);
}

function describeEdge(edge: Edge, flow: Flow): string {
  const { to, port, declaration, source, from } = edge;
  const type = typeOf(to, edge.input.part, "input", port, flow)?.text;
  const input = facts(`input ${to.id}/${port}`, [
    declaration && `schema ${declaration.schema}`,
    !!declaration?.rate_hz && `${declaration.rate_hz} Hz`,
    isClock(edge) && "clock",
    isEpisodic(edge) && "episodic",
    type && `type ${type}`,
  ]);
  if (source.kind === "timer") return `${input}\n${sourceText(edge)}: ${Number(source.hz.toPrecision(4))} Hz`;
  return from && source.kind === "output" ? `${input}\n${describeOutput(from, source.address, flow)}` : input;
}

export function hoverText(element: Element, flow: Flow): string | undefined {
  if (element.kind === "id") return describeNode(element.node);
  return element.kind === "output"
    ? describeOutput(element.node, element.output.address, flow)
    : describeEdge(element.edge, flow);
}

export function definitionOf(element: Element): Span | undefined {
  const inManifest = ({ manifest }: FlowNode, path: string[]) => manifest && partAt(manifest.tree, path);
  if (element.kind === "id") return inManifest(element.node, ["id"]);
  if (element.kind === "output") return inManifest(element.node, ["outputs", element.output.name]);
  const { to, port, from } = element.edge;
  if (element.kind === "source") return from?.written.at;
  return inManifest(to, ["inputs", to.manifest?.inputs.has(port) ? port : withoutIndex(port)]);
}
