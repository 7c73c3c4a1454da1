// The values of a graph that a Python node cannot convert to a number.
import { converts } from "../../code/python/start/numbers";
import { storedConversions } from "../../code/stored-facts";
import { inputNamesOf } from "../code/ports";
import { derived, envOf } from "../model";
import { pythonNodesOf } from "./python-nodes";

export const refusedValuesOf = derived((flow) =>
  pythonNodesOf(flow).flatMap(({ program: { node, part }, startup: { source, facts }, isDirect }) => {
    if (!isDirect || !source || !facts) return [];
    return facts.converted.flatMap((name) => {
      const set = envOf(node, name);
      if (set?.value.kind !== "scalar" || set.isExpression || converts(set.text, "int")) return [];
      const { text, value } = set;
      const inputs = [...inputNamesOf(node, part)];
      const conversions = storedConversions(source, { name, isEmpty: text === "", inputs }, flow.setting.files);
      const refusal = conversions.find(({ type }) => !converts(text, type));
      return refusal ? [{ ...refusal, node, name, text, value }] : [];
    });
  }),
);
