import { quoted } from "../../../findings/wording";
import { type DataflowRule, inNode } from "../../rule";
import { examplesIn, ORCHARD } from "../../rule-examples";
import { refusedValuesOf } from "../../start/env";

const HINTS = {
  int: "Write a whole number, with no unit and no decimal point.",
  float: "Write a number such as `0.5`, with no unit.",
};

export const envInvalid: DataflowRule = {
  code: "ENV_INVALID",
  severity: "warning",
  stopsStart: true,
  summary: "A Python node converts a variable to a number, and the graph's value is not one",
  why: "`int()` or `float()` raises a ValueError, and the node exits.",
  remedy:
    "Give the variable a value that the conversion takes. `int()` refuses `1.5`, and both refuse units and `true`.",
  examples: examplesIn("orchard", ORCHARD, "TARE: 12", "TARE: 12g"),
  *check(flow) {
    for (const { node, name, text, value, type, at, input } of refusedValuesOf(flow)) {
      const outcome = input === undefined ? "cannot start" : `fails when ${quoted(input)} first arrives`;
      yield {
        ...inNode(node, value),
        detail: `${quoted(node.id)} ${outcome}: it receives ${quoted(name)} as ${quoted(text)}, which \`${type}()\` refuses`,
        hint: HINTS[type],
        related: [{ message: `the code converts ${quoted(name)} here`, at }],
      };
    }
  },
};
