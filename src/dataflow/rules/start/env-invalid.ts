import { converts } from "../../../code/python/start/numbers";
import { quoted } from "../../../findings/wording";
import { envOf } from "../../model";
import { type DataflowRule, inNode } from "../../rule";
import { pythonNodesOf } from "../../start/python-nodes";
import { orchard } from "./examples";

const HINTS = {
  int: "Write a whole number, with no unit and no decimal point.",
  float: "Write a number such as `0.5`, with no unit.",
};

export const envInvalid: DataflowRule = {
  code: "ENV_INVALID",
  severity: "warning",
  needs: "nothing",
  stopsStart: true,
  summary: "A Python node converts a variable to a number, and the graph's value is not one",
  why: "`int()` or `float()` raises a ValueError, and the node exits.",
  remedy:
    "Give the variable a value that the conversion takes. `int()` refuses `1.5`, and both refuse units and `true`.",
  examples: orchard("TARE: 12", "TARE: 12g"),
  *check(flow) {
    for (const { program, startup, isDirect } of pythonNodesOf(flow)) {
      const { node } = program;
      const reported = new Set<string>();
      for (const { variable, type, at, isAfterInput, skipsEmpty } of (isDirect && startup.facts?.conversions) || []) {
        const set = envOf(node, variable);
        if (set?.value.kind !== "scalar" || set.isExpression || converts(set.text, type)) continue;
        if (reported.has(variable) || (skipsEmpty && set.text === "")) continue;
        reported.add(variable);
        yield {
          ...inNode(node, set.value),
          detail: `${quoted(node.id)} ${isAfterInput ? "fails at its first input" : "cannot start"}: it receives ${quoted(variable)} as ${quoted(set.text)}, which \`${type}()\` refuses`,
          hint: HINTS[type],
          related: [{ message: `the code converts ${quoted(variable)} here`, at }],
        };
      }
    }
  },
};
