import { converts } from "../../../code/python/start/numbers";
import { storedConversions } from "../../../code/stored-facts";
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
      const { source, facts } = startup;
      if (!isDirect || !source || !facts) continue;
      for (const name of facts.converted) {
        const set = envOf(node, name);
        if (set?.value.kind !== "scalar" || set.isExpression || converts(set.text, "int")) continue;
        const inputs = node.written.inputs.filter(({ part }) => part === program.part).map(({ key }) => key.text);
        const conversions = storedConversions(source, { name, isEmpty: set.text === "", inputs }, flow.setting.files);
        const refusal = conversions.find(({ type }) => !converts(set.text, type));
        if (!refusal) continue;
        const { type, at, input } = refusal;
        const outcome = input === undefined ? "cannot start" : `fails when ${quoted(input)} first arrives`;
        yield {
          ...inNode(node, set.value),
          detail: `${quoted(node.id)} ${outcome}: it receives ${quoted(name)} as ${quoted(set.text)}, which \`${type}()\` refuses`,
          hint: HINTS[type],
          related: [{ message: `the code converts ${quoted(name)} here`, at }],
        };
      }
    }
  },
};
