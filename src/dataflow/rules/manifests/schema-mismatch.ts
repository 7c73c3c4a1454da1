import { nearNames } from "../../../findings/near-names";
import { asCertain, examplePair } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { partAt } from "../../../source/data";
import { type Edge, type Flow, schemaOn, sourceText } from "../../model";
import { withoutIndex } from "../../policy";
import type { Manifest } from "../../registry/manifest";
import { otherSources } from "../../remedies/feeds";
import { undeclaredOutputRemedies, unknownInputRemedies } from "../../remedies/ports";
import { rewire } from "../../remedies/wiring";
import { type DataflowRule, type FlowFault, inNode, onEdge, onPort, vettedNodes } from "../../rule";
import { CAMERA } from "../../rule-examples";

function inputFault(edge: Edge, manifest: Manifest, flow: Flow): FlowFault | undefined {
  const { port, declaration, from } = edge;
  if (!declaration) {
    if (edge.input.isBare && edge.input.source) return undefined;
    return {
      ...onPort(edge),
      detail: `the manifest of ${quoted(manifest.id)} has no input ${quoted(port)}`,
      hint: `Use an input that it has: ${names(manifest.inputs.keys(), "or")}.`,
      near: () => nearNames(port, manifest.inputs),
      remedies: () => unknownInputRemedies(edge, manifest),
    };
  }
  const sent = schemaOn(edge);
  if (sent === undefined || sent === declaration.schema) return undefined;
  const known = flow.setting.registry?.vocabulary?.entries;
  if (!known?.has(sent) || !known.has(declaration.schema)) return undefined;
  const declared = manifest.inputs.has(port) ? port : withoutIndex(port);
  return {
    ...onEdge(edge),
    detail: `${quoted(sourceText(edge))} carries ${quoted(sent)}, but ${quoted(port)} takes ${quoted(declaration.schema)}`,
    hint: `Read ${quoted(port)} from an output that carries ${quoted(declaration.schema)}, not ${quoted(sent)}.`,
    related: [{ message: "the input's schema", at: partAt(manifest.tree, ["inputs", declared, "schema"]) }],
    // The producer's output of the port's own name is evident; any other source is a guess.
    remedies: () => [
      ...(from?.manifest?.outputs.has(declared) ? [asCertain(rewire(edge, from, declared, flow))] : []),
      ...otherSources(edge, flow),
    ],
  };
}

export const schemaMismatch: DataflowRule = {
  code: "SCHEMA_MISMATCH",
  severity: "error",
  needs: "manifests",
  summary: "An edge joins two schemas, or uses a port that the manifest lacks",
  why: "The reader would misread the bytes, or the program would never read or write that port at all.",
  remedy: "Read an output with the input's schema, and use only the manifest's ports. An input may stay unwired.",
  examples: examplePair(CAMERA, "camera/rgb_overhead", "camera/depth_overhead"),
  *check(flow) {
    for (const node of vettedNodes(flow)) {
      const { manifest } = node;
      yield* node.inputs.flatMap((edge) => inputFault(edge, manifest, flow) ?? []);
      for (const output of node.written.outputs.values()) {
        if (manifest.outputs.has(output.name)) continue;
        yield {
          ...inNode(node, output.at),
          detail: `the manifest of ${quoted(manifest.id)} has no output ${quoted(output.name)}`,
          hint: `List only outputs that it has: ${names(manifest.outputs.keys())}.`,
          near: () => nearNames(output.name, manifest.outputs),
          remedies: () => undeclaredOutputRemedies(node, output, flow),
        };
      }
    }
  },
};
