import { fits, isPattern, shown } from "../../../code/names";
import type { Remedy } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { setFieldsUnder } from "../../../source/restyle";
import { useOfInput } from "../../code/ports";
import { contractOf } from "../../contracts/node-contract";
import { embodimentOf } from "../../embodiment";
import { type Blockage, blockagesIn } from "../../messages/liveness";
import { derived, type Flow } from "../../model";
import { breachesOf } from "../../remedies/breaches";
import { listedFeedsFor, MOST_CANDIDATES } from "../../remedies/feeds";
import { spellSource } from "../../remedies/wiring";
import { type DataflowRule, onNode } from "../../rule";
import { CONVEYOR, examplesIn } from "../../rule-examples";
import { starvedGroupsOf } from "../code/node-starved";

const starvedIdsOf = derived((flow) => new Set(starvedGroupsOf(flow).flatMap(({ ids }) => ids)));

/** Whether another rule reports that this node lacks the input, or has it under a wrong name. */
function isReportedElsewhere({ behaviour: { node }, inputs }: Blockage, flow: Flow): boolean {
  const { manifest } = node;
  const { mobile } = flow.policy;
  const contract = contractOf(node, flow);
  const guardsBase = manifest?.outputs.has(mobile.command) && embodimentOf(flow) === mobile.embodiment;
  const demanded = [
    ...(contract && contract.origin !== "package" ? breachesOf(node, contract).unwired.map(({ key }) => key.text) : []),
    ...[...(manifest?.inputs ?? [])].flatMap(([name, { is_clock }]) =>
      is_clock && flow.bridges.length > 0 ? [name] : [],
    ),
    ...(guardsBase ? [mobile.pose, mobile.tick] : []),
  ];
  return (
    starvedIdsOf(flow).has(node.id) ||
    node.inputs.some((edge) => (manifest && !edge.declaration) || useOfInput(edge, flow).is === "unused") ||
    inputs.some(({ input }) => demanded.some((name) => fits(input, name)))
  );
}

/** The outputs that are named like an input. Where several inputs are needed, no one edit would be enough. */
function connections({ behaviour: { node, part }, inputs, needsAll }: Blockage, flow: Flow): Remedy[] {
  const namesakes = inputs.map(({ input }) =>
    listedFeedsFor(node, input, flow)
      .filter(({ output }) => fits(input, output.name))
      .map(({ producer, output }): [string, string] => [
        isPattern(input) ? output.name : input,
        spellSource(producer, output.address, node.scope),
      ]),
  );
  const choices = needsAll ? [namesakes.flatMap((each) => each.slice(0, 1))] : namesakes.flat().map((each) => [each]);
  return choices
    .filter((choice) => choice.length === (needsAll ? inputs.length : 1))
    .slice(0, MOST_CANDIDATES)
    .map((choice) => ({
      title: `read ${choice.map(([port, source]) => `${quoted(port)} from ${quoted(source)}`).join(" and ")}`,
      edits: setFieldsUnder(part.tree, "inputs", choice),
    }));
}

export const inputUnwired: DataflowRule = {
  code: "INPUT_UNWIRED",
  severity: "warning",
  summary: "An output that another node reads can only be sent after an input that the graph does not wire",
  why:
    "Every node starts and no error is shown, but the reader waits for ever. An unwired input on which no read " +
    "output depends is an optional input, and no fault.",
  remedy: "Wire the input that the finding names, from another node's output or from a timer.",
  examples: examplesIn("conveyor", CONVEYOR, "      poll: dora/timer/secs/1\n", ""),
  *check(flow) {
    for (const blockage of blockagesIn(flow)) {
      if (isReportedElsewhere(blockage, flow)) continue;
      const { behaviour, outputs, inputs, needsAll } = blockage;
      const { node } = behaviour;
      const [first] = outputs.keys();
      const dead = names(Array.from(outputs.keys(), ({ address }) => address));
      const missing = names(
        inputs.map(({ input }) => shown(input)),
        needsAll ? "and" : "or",
        8,
      );
      const which = inputs.length === 1 ? "the input" : needsAll ? "the inputs" : "an input";
      yield {
        ...onNode(node),
        // Each fault of one node needs an anchor of its own.
        anchor: first?.at ?? node.written.at,
        detail: `${quoted(node.id)} never sends ${dead}: its code waits for ${which} ${missing}, which the graph does not wire`,
        hint: `Add ${missing} to its \`inputs\`, from an output or from a timer such as \`dora/timer/millis/100\`.`,
        related: [
          ...inputs.slice(0, 3).map(({ input, at }) => ({ message: `the code tests for ${quoted(shown(input))}`, at })),
          ...[...outputs].slice(0, 2).map(([{ name }, at]) => ({ message: `${quoted(name)} would be sent here`, at })),
        ],
        remedies: () => connections(blockage, flow),
      };
    }
  },
};
