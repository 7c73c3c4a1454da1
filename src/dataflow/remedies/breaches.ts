// Where a node's ports differ from a contract.
import { nearNames } from "../../findings/near-names";
import { respelling } from "../../findings/respelling";
import type { RelatedPlace } from "../../findings/rule";
import { names, quoted } from "../../findings/wording";
import { booleanOf, type Entry, field } from "../../source/tree";
import type { Contract } from "../contracts/contract";
import type { Output } from "../dora/written-node";
import type { Edge, Flow, FlowNode } from "../model";
import { type FlowFault, inNode, onNode, onPort } from "../rule";
import { isWired, outputRenaming } from "./ports";
import { lists } from "./wiring";

export interface Breaches {
  /** Fed by another node, and not in the contract. */
  readonly inputs: readonly Edge[];
  readonly outputs: readonly Output[];
  /** The contract's required inputs that the node lacks. */
  readonly unwired: readonly Entry[];
}

export function breachesOf(node: FlowNode, { inputs, outputs }: Contract): Breaches {
  return {
    inputs: node.inputs.filter(
      ({ port, source }) => !inputs.has(port) && source.kind !== "timer" && source.kind !== "logs",
    ),
    outputs: [...node.written.outputs.values()].filter(({ name }) => !outputs.has(name)),
    unwired: [...inputs.values()].filter(
      ({ key, value }) => booleanOf(field(value, "required")) !== false && !isWired(node, key.text),
    ),
  };
}

export function nearContractInputs({ port, to }: Edge, { inputs }: Contract): string[] {
  return nearNames(port, inputs).filter((name) => !isWired(to, name));
}

export function nearContractOutputs({ name }: Output, node: FlowNode, { outputs }: Contract): string[] {
  return nearNames(name, outputs).filter((each) => !lists(node, each));
}

/** `owner` is what the messages call the contract. `isOwn` says that the user can edit it. */
export function* breachFaults(
  node: FlowNode,
  breaches: Breaches,
  contract: Contract,
  { owner, isOwn }: { owner: string; isOwn: boolean },
  flow: Flow,
): Iterable<FlowFault> {
  const { inputs, outputs, entrypoint } = contract;
  const relatedTo = (ports: Contract["inputs"], [meant = ""]: readonly string[]): RelatedPlace[] => {
    const at = ports.get(meant)?.key;
    return [at ? { message: "the contract has this one", at } : { message: "the contract", at: entrypoint }];
  };
  const orAdd = isOwn ? ", or add this one to `dora-node.yml`" : "";
  for (const edge of breaches.inputs) {
    const meant = nearContractInputs(edge, contract);
    yield {
      ...onPort(edge),
      detail: `${owner} has no input ${quoted(edge.port)}`,
      hint: `${inputs.size > 0 ? `Use one of its inputs (${names(inputs.keys())})` : "Remove the input"}${orAdd}.`,
      related: relatedTo(inputs, meant),
      remedies: () => meant.map((name) => respelling(edge.input.key, name, "declared", "input")),
    };
  }
  for (const output of breaches.outputs) {
    const meant = nearContractOutputs(output, node, contract);
    yield {
      ...inNode(node, output.at),
      detail: `${owner} has no output ${quoted(output.name)}`,
      hint: `${outputs.size > 0 ? `List only its outputs (${names(outputs.keys())})` : "Remove the output"}${orAdd}.`,
      related: relatedTo(outputs, meant),
      remedies: () => meant.map((name) => outputRenaming(node, output, name, flow)),
    };
  }
  const { unwired } = breaches;
  if (unwired.length === 0) return;
  const required = new Set(unwired.map(({ key }) => key.text));
  yield {
    ...onNode(node),
    detail: `${owner} requires ${unwired.length > 1 ? "the inputs" : "the input"} ${names(required)}, which the graph leaves unwired`,
    hint: `Wire each required input${isOwn ? ", or mark it `required: false` in `dora-node.yml`" : ""}.`,
    related: unwired.slice(0, 4).map(({ key }) => ({ message: "required here", at: key })),
    remedies: () =>
      node.inputs
        .filter(({ port }) => !inputs.has(port))
        .flatMap((edge) =>
          nearNames(edge.port, required).map((name) => respelling(edge.input.key, name, "declared", "input")),
        ),
  };
}
