import { nearNames } from "../../../findings/near-names";
import { asRespelling } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { SOURCE_VERSIONS } from "../../dora/differences";
import type { Dora } from "../../dora/dora";
import { derived, type Edge, type Flow, type FlowNode } from "../../model";
import { mayRead } from "../../privileges";
import { unknownOutputRemedies } from "../../remedies/outputs";
import { builtInRemedies, producerNamesOf, unknownProducerRemedies } from "../../remedies/sources";
import { localId, rewriteSource } from "../../remedies/wiring";
import { type DataflowRule, type FlowFault, onEdge } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

type FaultText = Omit<FlowFault, "subject" | "at">;

const unknownNodeHint = derived(
  ({ byId }) =>
    `Write the source as \`node/output\`, with a node of this graph (${names(byId.keys())}), or add the node.`,
);

function noSuchNode(edge: Edge, name: string, address: string, flow: Flow): FaultText {
  const module = flow.modules.get(name);
  if (module) {
    const source = (output: string): string => `${localId(name, edge.sourceScope)}/${output}`;
    return {
      detail: `the module ${quoted(name)} has no output ${quoted(address)}`,
      hint: `Read one of its outputs (${names(module.keys())}), or add this one to the module's header.`,
      remedies: () => nearNames(address, module).map((output) => asRespelling(rewriteSource(edge, source(output)))),
    };
  }
  return {
    detail:
      address === ""
        ? `the source ${quoted(name)} is not written as \`node/output\``
        : `no node has the id ${quoted(name)}`,
    hint: unknownNodeHint(flow),
    near: () =>
      nearNames(name, producerNamesOf(flow)).filter((id) => !flow.setting.registry || flow.byId.get(id)?.manifest),
    remedies: () => unknownProducerRemedies(edge, name, address, flow),
  };
}

function noSuchOutput(edge: Edge, producer: FlowNode, address: string, flow: Flow): FaultText {
  const { id, manifest, written } = producer;
  const isUndeclared = manifest && !manifest.outputs.has(edge.outputName);
  const isAllowed = (name: string): boolean => !flow.setting.registry || mayRead(edge.to, producer, name, flow);
  function* allowed(outputs: Iterable<string>): Iterable<string> {
    for (const name of outputs) if (isAllowed(name)) yield name;
  }
  const listed = `, or read one that is listed: ${names(allowed(written.outputs.keys()), "or")}`;
  const list = `Add it to the \`outputs\` of ${quoted(id)}${written.outputs.size > 0 ? listed : ""}.`;
  return {
    detail:
      address === ""
        ? `the source names ${quoted(id)}, but none of its outputs`
        : `${quoted(id)} ${isUndeclared ? "has no output" : "does not list the output"} ${quoted(address)}${isUndeclared ? " in its manifest" : ""}`,
    hint: isUndeclared
      ? `Read an output that its manifest has: ${names(allowed(manifest.outputs.keys()), "or")}.`
      : list,
    related: [{ message: "the producer", at: written.at }],
    remedies: () => unknownOutputRemedies(edge, producer, address, flow),
  };
}

function builtInHint(dora: Dora): string {
  const other = dora.offers(SOURCE_VERSIONS, "hz") ? "hz/10" : "secs/1";
  const logs = dora.offers(SOURCE_VERSIONS, "logs") ? ", and logs as `dora/logs/LEVEL/NODE`" : "";
  return `Write a timer as \`dora/timer/millis/100\` or \`dora/timer/${other}\`${logs}.`;
}

function faultOf(edge: Edge, flow: Flow): FaultText | undefined {
  const { source, from, output, sourceAt } = edge;
  if (source.kind === "malformed") {
    return {
      detail: `${quoted(sourceAt?.text ?? "")} is not one of dora's own sources: ${source.why}`,
      hint: builtInHint(flow.dora) + (source.isForOtherDora ? ` ${flow.dora.provenance(flow.setting.commands)}` : ""),
      ...(source.isForOtherDora && { isForOtherDora: true, aside: flow.dora.provenance(flow.setting.commands) }),
      remedies: () => builtInRemedies(edge, sourceAt?.text.split("/", 6).slice(1) ?? [], flow),
    };
  }
  if (source.kind !== "output" || output || from?.written.outputsAreKnown === false) return undefined;
  return from ? noSuchOutput(edge, from, source.address, flow) : noSuchNode(edge, source.node, source.address, flow);
}

export const inputNoProducer: DataflowRule = {
  code: "INPUT_NO_PRODUCER",
  severity: "error",
  summary: "An input reads a node, an output or a timer that does not exist",
  why: "`dora run` refuses the graph, and from 0.3.10 `dora start` launches it with a reader that waits for ever.",
  remedy:
    "Correct the source, or list the output on its producer. An `operators` node is read as `node/operator/output`.",
  examples: examplesIn("plain", PLAIN, "camera/image", "camera/imgae"),
  *check(flow) {
    for (const edge of flow.edges) {
      const text = faultOf(edge, flow);
      if (!text) continue;
      // To correct such an edge would turn a dead leak into a live one.
      const isForbidden =
        !!flow.setting.registry && !!edge.to.manifest && !mayRead(edge.to, edge.from, edge.outputName, flow);
      const forbidden = {
        hint: `Read another source: ${quoted(edge.to.id)} may not see ${quoted(edge.outputName)}.`,
        remedies: () => [],
      };
      yield {
        ...onEdge(edge),
        at: edge.sourceAt ?? edge.input.key,
        within: edge.sourceScope.use,
        ...text,
        ...(isForbidden && forbidden),
      };
    }
  },
};
