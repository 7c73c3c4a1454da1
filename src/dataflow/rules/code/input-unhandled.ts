import { respellings } from "../../../findings/respelling";
import { asSuggestion, type Remedy } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { nodesWithCodeOf } from "../../code/code";
import { type Unused, useOfInput } from "../../code/ports";
import { isOutsideAdjacentContract } from "../../contracts/node-contract";
import type { Edge } from "../../model";
import { type DataflowRule, onPort } from "../../rule";
import { examplesIn, IRRIGATION } from "../../rule-examples";
import { listed, placesOf } from "./wording";

function renamings({ input, outputName }: Edge, { near, spare, isOpen }: Unused): Remedy[] {
  const guesses = spare.length === 1 ? spare : spare.filter(({ text }) => text === outputName);
  const meant = (near.length > 0 ? near : guesses).map(({ text }) => text);
  const remedies = respellings(input.key, meant, "code");
  return near.length > 0 && !isOpen ? remedies : remedies.map(asSuggestion);
}

export const inputUnhandled: DataflowRule = {
  code: "INPUT_UNHANDLED",
  severity: "warning",
  summary: "A node's code tells its inputs apart by name, and never handles this one",
  why: "dora delivers the message, the node ignores it, and nobody is told.",
  remedy: "Give the input the name that the code tests for, or remove it, or handle it in the code.",
  examples: examplesIn("irrigation", IRRIGATION, "moisture: probe", "moistrue: probe"),
  *check(flow) {
    for (const edge of [...nodesWithCodeOf(flow)].flatMap(({ inputs }) => inputs)) {
      const use = useOfInput(edge, flow);
      if (use.is !== "unused") continue;
      const { to, port } = edge;
      if (edge.source.kind === "output" && isOutsideAdjacentContract(to, "inputs", port, flow)) continue;
      const others = use.names.length > 0 ? `; it tests for ${listed(use.names)}` : "";
      yield {
        ...onPort(edge),
        detail: `the code of ${quoted(to.id)} never tests for an input called ${quoted(port)}${others}`,
        hint: "Give the input a name that the code tests for, or remove it, or handle it in the code.",
        related: placesOf(use, "tests for"),
        remedies: () => renamings(edge, use),
      };
    }
  },
};
