import { nearNames } from "../../findings/near-names";
import { type Fault, spoilt } from "../../findings/rule";
import { code, names } from "../../findings/wording";
import type { Edge, Flow, FlowNode } from "../model";
import { mayRead } from "../privileges";
import { builtInRemedies, producerNamesOf, unknownOutputRemedies, unknownProducerRemedies } from "../remedies/sources";
import { localId, rewriteSource } from "../remedies/wiring";
import { type DataflowRule, onEdge } from "../rule";
import { PLAIN } from "../rule-examples";

type Said = Omit<Fault, "subject" | "at">;

function noSuchNode(edge: Edge, name: string, address: string, flow: Flow): Said {
  const module = flow.modules.get(name);
  if (module) {
    const source = (output: string): string => `${localId(name, edge.sourceScope)}/${output}`;
    return {
      detail: `the module ${code(name)} has no output ${code(address)}`,
      hint: `Read one of its outputs (${names(module.keys())}), or add this one to the module's header.`,
      remedies: () => nearNames(address, module).map((output) => rewriteSource(edge, source(output))),
    };
  }
  return {
    detail:
      address === ""
        ? `the source ${code(name)} is not written as \`node/output\``
        : `no node has the id ${code(name)}`,
    hint: `Write the source as \`node/output\`, with a node of this graph (${names(flow.byId.keys())}), or add the node.`,
    near: () =>
      nearNames(name, producerNamesOf(flow)).filter((id) => !flow.setting.registry || flow.byId.get(id)?.manifest),
    remedies: () => unknownProducerRemedies(edge, name, address, flow),
  };
}

function noSuchOutput(edge: Edge, producer: FlowNode, address: string, flow: Flow): Said {
  const { id, manifest, written } = producer;
  const isPhantom = manifest && !manifest.outputs.has(edge.outputName);
  const isAllowed = (name: string): boolean => !flow.setting.registry || mayRead(edge.to, producer, name, flow);
  function* allowed(outputs: Iterable<string>): Iterable<string> {
    for (const name of outputs) if (isAllowed(name)) yield name;
  }
  const list = `Add it to the \`outputs\` of ${code(id)}, or read one that is listed: ${names(allowed(written.outputs.keys()), "or")}.`;
  return {
    detail:
      address === ""
        ? `the source names ${code(id)}, but none of its outputs`
        : `${code(id)} ${isPhantom ? "has no output" : "does not list the output"} ${code(address)}${isPhantom ? " in its manifest" : ""}`,
    hint: isPhantom ? `Read an output that its manifest has: ${names(allowed(manifest.outputs.keys()), "or")}.` : list,
    related: [{ message: "the producer", at: written.at }],
    remedies: () => unknownOutputRemedies(edge, producer, address, flow),
  };
}

function faultOf(edge: Edge, flow: Flow): Said | undefined {
  const { source, from, output, sourceAt } = edge;
  if (source.kind === "malformed") {
    return {
      detail: `${code(sourceAt?.text ?? "")} is none of dora's own sources: ${source.why}`,
      hint: "Write a timer as `dora/timer/millis/100` or `dora/timer/hz/10`, and logs as `dora/logs/LEVEL/NODE`.",
      remedies: () => builtInRemedies(edge, sourceAt?.text.split("/", 6).slice(1) ?? [], flow),
    };
  }
  if (source.kind !== "output" || output || from?.written.outputsAreKnown === false) return undefined;
  return from ? noSuchOutput(edge, from, source.address, flow) : noSuchNode(edge, source.node, source.address, flow);
}

export const inputNoProducer: DataflowRule = {
  code: "INPUT_NO_PRODUCER",
  severity: "error",
  needs: "nothing",
  summary: "An input reads a node, an output or a timer that does not exist",
  why: "`dora run` refuses the graph, and `dora start` launches it with a reader that waits for ever.",
  remedy:
    "Correct the source, or list the output on its producer. An `operators` node is read as `node/operator/output`.",
  examples: { ...spoilt(PLAIN, "camera/image", "camera/imgae"), setup: { project: "plain" } },
  *check(flow) {
    for (const edge of flow.edges) {
      const said = faultOf(edge, flow);
      if (!said) continue;
      // To mend such an edge would turn a dead leak into a live one.
      const isForbidden =
        !!flow.setting.registry && !!edge.to.manifest && !mayRead(edge.to, edge.from, edge.outputName, flow);
      const forbidden = {
        hint: `Read another source: ${code(edge.to.id)} may not see ${code(edge.outputName)}.`,
        remedies: () => [],
      };
      yield {
        ...onEdge(edge),
        at: edge.sourceAt ?? edge.input.key,
        within: edge.sourceScope.use,
        ...said,
        ...(isForbidden && forbidden),
      };
    }
  },
};
