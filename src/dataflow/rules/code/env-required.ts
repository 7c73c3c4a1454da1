import { quoted } from "../../../findings/wording";
import { nodesWithCodeOf } from "../../code/code";
import { missingEnvOf } from "../../code/env";
import { type DataflowRule, onNode } from "../../rule";
import { examplesIn, IRRIGATION } from "../../rule-examples";

export const envRequired: DataflowRule = {
  code: "ENV_REQUIRED",
  severity: "warning",
  stopsStart: true,
  summary: "A node's code fails at start without a variable, and nothing sets it",
  why: "The node exits as soon as it is launched, after the other nodes have started.",
  remedy: "Set the variable under the node's `env`, or in the environment that starts dora.",
  examples: examplesIn("irrigation", IRRIGATION, "    env: {PROBE_DEVICE: /dev/ttyUSB0}\n", ""),
  *check(flow) {
    for (const node of nodesWithCodeOf(flow)) {
      for (const { text, at } of missingEnvOf(node, flow)) {
        yield {
          ...onNode(node),
          detail: `the code of ${quoted(node.id)} fails at start without ${quoted(text)}, which neither the graph nor this environment sets`,
          hint: `Set ${quoted(text)} under the node's \`env\`, or in the environment that starts dora.`,
          related: [{ message: `the code requires ${quoted(text)}`, at }],
        };
      }
    }
  },
};
