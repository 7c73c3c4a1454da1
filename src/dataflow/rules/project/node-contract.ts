import { nearNames } from "../../../findings/near-names";
import { examplePair } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { booleanOf, field } from "../../../source/tree";
import type { FlowFault } from "../../dora/notes";
import { respellings } from "../../dora/shapes";
import type { FlowNode } from "../../model";
import { isWired } from "../../remedies/ports";
import { type DataflowRule, inNode, onEdge, onNode } from "../../rule";
import { PLAIN } from "../../rule-examples";
import type { Contract } from "../../typing/contract";
import { adjacentContractsOf } from "../../typing/contracts";
import { typingOf } from "../../typing/port-types";

function* breaches(node: FlowNode, { inputs, outputs, entrypoint }: Contract): Iterable<FlowFault> {
  const related = [{ message: "the contract", at: entrypoint }];
  for (const edge of node.inputs) {
    if (inputs.has(edge.port) || edge.source.kind === "timer" || edge.source.kind === "logs") continue;
    yield {
      ...onEdge(edge),
      at: edge.input.key,
      detail: `the node's contract has no input ${quoted(edge.port)}`,
      hint: `Use one of its inputs (${names(inputs.keys())}), or add this one to \`dora-node.yml\`.`,
      related,
      remedies: () => respellings(edge.input.key, nearNames(edge.port, inputs)),
    };
  }
  for (const { name, at } of node.written.outputs.values()) {
    if (outputs.has(name)) continue;
    yield {
      ...inNode(node, at),
      detail: `the node's contract has no output ${quoted(name)}`,
      hint: `List only its outputs (${names(outputs.keys())}), or add this one to \`dora-node.yml\`.`,
      related,
      remedies: () => respellings(at, nearNames(name, outputs)),
    };
  }
  const unwired = [...inputs].filter(
    ([port, spec]) => booleanOf(field(spec.value, "required")) !== false && !isWired(node, port),
  );
  if (unwired.length === 0) return;
  yield {
    ...onNode(node),
    detail: `the node's contract requires ${names(unwired.map(([port]) => port))}, which the graph leaves unwired`,
    hint: "Wire each required input, or mark it `required: false` in `dora-node.yml`.",
    related,
  };
}

export const nodeContract: DataflowRule = {
  code: "NODE_CONTRACT",
  severity: "warning",
  needs: "nothing",
  summary: "A node's ports differ from the `dora-node.yml` beside its program",
  why: "That file says what the program really reads and writes. dora skips one that is invalid. It is an error under `strict_types`.",
  remedy: "Wire each required input, use only the contract's ports, or bring the contract up to date.",
  examples: {
    ...examplePair(PLAIN.replace("nodes/viewer.py", "detector/main.py"), "image: camera", "picture: camera"),
    setup: { project: "plain" },
  },
  *check(flow) {
    const { contracts, flawsOf, notes, severity } = typingOf(flow);
    for (const fault of notes.of("NODE_CONTRACT")) yield { ...fault, severity };
    for (const [{ node, at, mayBeCommand }, file] of adjacentContractsOf(flow)) {
      const flaws = file.applies ? flawsOf(file) : file.flaws;
      for (const flaw of flaws) {
        yield { ...inNode(node, flaw.at), ...flaw, detail: `dora skips this contract: ${flaw.detail}`, severity };
      }
      if (file.applies || flaws.length > 0 || !file.contract || mayBeCommand) continue;
      const { entrypoint } = file.contract;
      yield {
        ...inNode(node, at),
        detail: `the nearest \`dora-node.yml\` is for ${quoted(entrypoint.text)}, so dora does not apply it to this node`,
        hint: "Make its `entrypoint` name this program, or give this program a folder and a contract of its own.",
        related: [{ message: "its entrypoint", at: entrypoint }],
        severity,
      };
    }
    for (const [node, contract] of contracts)
      for (const fault of breaches(node, contract)) yield { ...fault, severity };
  },
};
