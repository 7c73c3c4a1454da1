import { nearNames } from "../../../findings/near-names";
import { respellings } from "../../../findings/respelling";
import { asRespelling, certain } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { addItemsUnder } from "../../../source/restyle";
import { field, scalarField } from "../../../source/tree";
import { FIELD_VERSIONS } from "../../dora/differences";
import type { Dora } from "../../dora/dora";
import { bridgePorts } from "../../dora/ros2";
import { PRINTING_FIELDS } from "../../dora/written-node";
import type { FlowNode } from "../../model";
import { rewriteSource } from "../../remedies/wiring";
import { type DataflowRule, type FlowFault, inNode, onEdge } from "../../rule";
import { examplesIn } from "../../rule-examples";

const EXAMPLE = `nodes:
  - id: camera
    path: nodes/camera.py
    send_stdout_as: console
    outputs: [image, console]
`;

function* bridgeFaults(node: FlowNode, dora: Dora): Iterable<FlowFault> {
  const { tree, inputs, outputs, outputsAreKnown } = node.written;
  const block = field(tree, "ros2");
  if (!block || !dora.knows(FIELD_VERSIONS.node, "ros2")) return;
  const declared = { inputs: new Set(inputs.map(({ key }) => key.text)), outputs: new Set(outputs.keys()) };
  const isSingle = field(block, "topic") !== undefined;
  const bindsOnlyPort = isSingle && dora.has("topicBindsOnlyPort");
  for (const { side, name, at } of bridgePorts(block)) {
    const ports = declared[side];
    // With no port at all, the file is already refused. A single topic takes the only port, whatever its name.
    if (ports.has(name) || ports.size === 0 || (bindsOnlyPort && ports.size === 1)) continue;
    if (side === "outputs" && !outputsAreKnown) continue;
    const port = side.slice(0, -1);
    const later = isSingle || field(block, "topics") ? "; later 1.x releases refuse the file" : "";
    const otherWay = bindsOnlyPort
      ? `, or keep only one ${port}`
      : isSingle
        ? ""
        : later && `, or set ${quoted(port)} in this entry to ${names(ports, "or")}`;
    yield {
      ...inNode(node, at),
      detail: `the ros2 bridge uses the ${port} ${quoted(name)}, which the node does not declare, so those messages are lost${later}`,
      hint: `Name the ${port} ${quoted(name)}${otherWay}.`,
    };
  }
}

function* logOutputFaults(node: FlowNode, dora: Dora): Iterable<FlowFault> {
  const { parts, outputs, outputsAreKnown } = node.written;
  for (const part of outputsAreKnown ? parts : []) {
    for (const key of PRINTING_FIELDS) {
      const output = scalarField(part.tree, key);
      if (!output || !dora.knows(FIELD_VERSIONS.node, key) || outputs.has(part.prefix + output.text)) continue;
      const near = () =>
        nearNames(part.prefix + output.text, outputs).map((address) => address.slice(part.prefix.length));
      const listing = certain(
        `add ${quoted(output.text)} to \`outputs\``,
        addItemsUnder(part.tree, "outputs", [output.text]),
      );
      yield {
        ...inNode(node, output),
        detail: `${quoted(key)} names ${quoted(output.text)}, which is not in \`outputs\`, so no node can read it`,
        hint: `List ${quoted(output.text)} in \`outputs\`, or remove ${quoted(key)}.`,
        remedies: () => (near().length > 0 ? respellings(output, near(), "spelling") : [listing]),
      };
    }
  }
}

export const portUndeclared: DataflowRule = {
  code: "PORT_UNDECLARED",
  severity: "warning",
  summary: "A ros2 bridge, a log output or a log filter names something undeclared",
  why: "dora does not compare these names with the ports and nodes that exist, so the graph runs and the messages are lost. Later 1.x releases refuse a ros2 topic that has no port.",
  remedy: "Declare the port under the name that is really used, or correct the name.",
  examples: examplesIn("plain", EXAMPLE, "[image, console]", "[image]"),
  *check(flow) {
    const { nodes, edges, byId } = flow;
    for (const node of nodes) {
      yield* bridgeFaults(node, flow.dora);
      yield* logOutputFaults(node, flow.dora);
    }
    for (const edge of edges) {
      const name = edge.source.kind === "logs" ? edge.source.node : undefined;
      if (name === undefined || byId.has(name)) continue;
      const filter = edge.sourceAt?.text.slice(0, -name.length);
      yield {
        ...onEdge(edge),
        detail: `no node has the id ${quoted(name)}, so this input gets no logs`,
        hint: "Name a node of this graph. Inside a module, that is its full id, as in `module.node`.",
        remedies: () => nearNames(name, byId).map((id) => asRespelling(rewriteSource(edge, filter + id))),
      };
    }
  },
};
