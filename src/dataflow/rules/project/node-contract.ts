import { quoted } from "../../../findings/wording";
import { scalarField } from "../../../source/tree";
import { codeOfParts } from "../../code/code";
import { useOfInput, useOfOutput } from "../../code/ports";
import type { Contract } from "../../contracts/contract";
import { contractsOf, packageContractsOf } from "../../contracts/node-contract";
import { hasStrictTypes, typingOf } from "../../contracts/port-types";
import { adjacentContractsOf } from "../../contracts/read-by-dora";
import type { Flaw } from "../../dora/notes";
import type { Output } from "../../dora/written-node";
import { type Flow, type FlowNode, ownEnvOf } from "../../model";
import {
  type Breaches,
  breachesOf,
  breachFaults,
  nearContractInputs,
  nearContractOutputs,
} from "../../remedies/breaches";
import { readersOf } from "../../remedies/sources";
import { type DataflowRule, type FlowFault, inNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";
import { refusedValuesOf } from "../../start/env";

/** Programs differ in what they take for true, so every usual spelling fits. */
const ENV_TYPES = new Map([
  ["int", { pattern: /^[-+]?\d[\d_]*$/, wanted: "a whole number" }],
  ["float", { pattern: /^[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf|nan)$/i, wanted: "a number" }],
  ["bool", { pattern: /^(true|false|yes|no|on|off|[01yntf])$/i, wanted: "`true` or `false`" }],
]);

function* envFaults(node: FlowNode, { env }: Contract): Iterable<FlowFault> {
  for (const [name, declared] of env) {
    const given = ownEnvOf(node, name);
    const type = scalarField(declared.value, "type");
    const expected = type && ENV_TYPES.get(type.text);
    if (!given?.text.trim() || given.isExpression || !expected || expected.pattern.test(given.text.trim())) continue;
    yield {
      ...inNode(node, given.value),
      detail: `the node's contract wants ${expected.wanted} for ${quoted(name)}, not ${quoted(given.text)}`,
      hint: `Write ${expected.wanted}, or correct the \`type\` in \`dora-node.yml\`.`,
      related: [{ message: "its type", at: type }],
    };
  }
}

/**
 * A package's contract often lags behind its code, so the code has the last word. What the code shows to be wrong is
 * left to the rules about code. Where some of its names are unknown, only a near miss counts.
 */
function breachesConfirmedByCode(node: FlowNode, contract: Contract, flow: Flow): Breaches {
  const { inputs, outputs, unwired } = breachesOf(node, contract);
  const tellsNothing = codeOfParts(node, flow).length === 0;
  const blamed = inputs.filter(
    (edge) =>
      useOfInput(edge, flow).is === "unknown" && (tellsNothing || nearContractInputs(edge, contract).length > 0),
  );
  const isBlamed = (output: Output): boolean => {
    const isRead = readersOf(node, output.address, flow).length > 0;
    const isSuspect = tellsNothing || nearContractOutputs(output, node, contract).length > 0;
    // Any other name is either harmless or a matter for the rules about code, and is not worth parsing for.
    if (!isSuspect) return false;
    const use = useOfOutput(node, output, flow).is;
    return use === "unknown" || (use === "unused" && !isRead);
  };
  const lacksInput = (): boolean =>
    node.inputs.length === 0 || blamed.length > 0 || node.inputs.some((edge) => useOfInput(edge, flow).is === "unused");
  return {
    inputs: blamed,
    outputs: outputs.filter(isBlamed),
    unwired: unwired.length > 0 && lacksInput() ? unwired : [],
  };
}

/** Each flaw of a file is reported once, however many nodes use the file. */
function* fileFaults(flow: Flow): Iterable<FlowFault> {
  const { flawsOf, severity } = typingOf(flow);
  const reported = new Set<Flaw>();
  const unreported = (flaws: readonly Flaw[]): Flaw[] =>
    flaws.filter((flaw) => !reported.has(flaw) && reported.add(flaw));
  for (const [{ node, at, mayBeCommand }, file] of adjacentContractsOf(flow)) {
    const flaws = file.applies || !file.contract ? flawsOf(file) : [];
    for (const flaw of unreported(flaws)) {
      yield { ...inNode(node, flaw.at), ...flaw, detail: `dora skips this contract: ${flaw.detail}`, severity };
    }
    if (file.applies || !file.contract || mayBeCommand) continue;
    const { entrypoint } = file.contract;
    yield {
      ...inNode(node, at),
      detail: `the nearest \`dora-node.yml\` is for ${quoted(entrypoint.text)}, so dora does not apply it to this node`,
      hint: "Make its `entrypoint` name this program, or give this program a folder and a contract of its own.",
      related: [{ message: "its entrypoint", at: entrypoint }],
      severity,
    };
  }
  for (const [{ node }, file] of packageContractsOf(flow)) {
    for (const flaw of unreported(flawsOf(file))) {
      const detail = `the contract of the node's package is invalid: ${flaw.detail}`;
      yield { ...inNode(node, flaw.at), ...flaw, detail };
    }
  }
}

export const nodeContract: DataflowRule = {
  code: "NODE_CONTRACT",
  severity: "warning",
  summary: "A node's ports or env differ from its `dora-node.yml`, or that file is invalid",
  why:
    "That file says what the program reads and writes. From 1.0.0-rc.3, dora reads one that lies beside the program, and a fault in " +
    "that one is an error under `strict_types`. The one in a node's package counts only where the code agrees with it.",
  remedy: "Wire each required input, use only the contract's ports, or bring the contract up to date.",
  examples: examplesIn(
    "plain",
    PLAIN.replace("nodes/viewer.py", "detector/main.py"),
    "image: camera",
    "picture: camera",
  ),
  mayReportErrors: hasStrictTypes,
  *check(flow) {
    const { severity } = typingOf(flow);
    yield* fileFaults(flow);
    for (const [node, contract] of contractsOf(flow)) {
      const isError = contract.origin === "adjacent" && severity === "error";
      // ENV_INVALID reports a value that the code refuses too.
      const faults = [...envFaults(node, contract)].filter(
        ({ at }) => isError || !refusedValuesOf(flow).some(({ value }) => value === at),
      );
      if (contract.origin !== "hub") {
        const breaches =
          contract.origin === "package" ? breachesConfirmedByCode(node, contract, flow) : breachesOf(node, contract);
        for (const fault of breachFaults(node, breaches, contract, { owner: "the node's contract", isOwn: true }, flow))
          faults.push(fault);
      }
      for (const fault of faults) yield contract.origin === "adjacent" ? { ...fault, severity } : fault;
    }
  },
};
