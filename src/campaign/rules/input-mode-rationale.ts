import { isNull } from "../../source/tree";
import { slot } from "../fields";
import { DEFAULT_INPUT_MODE } from "../format";
import { type CampaignRule, filled } from "../rule";
import { examples } from "../rule-examples";

export const inputModeRationale: CampaignRule = {
  code: "CR016",
  severity: "error",
  summary: "A node asks for raw input without saying why",
  why: "Raw input costs far more than receipts, so each exception carries its reason.",
  remedy: "Give the reason in `input_mode_rationale`.",
  examples: examples('"role": "probe"', '"role": "probe", "input_mode": "raw_required"'),
  *check({ nodes }) {
    for (const { name, tree } of nodes) {
      const [mode, rationale] = [slot(tree, "input_mode"), slot(tree, "input_mode_rationale")];
      const isNeeded = mode.value && mode.text !== DEFAULT_INPUT_MODE;
      const isMistyped = rationale.value && rationale.text === undefined && !isNull(rationale.value);
      if (isNeeded || isMistyped) yield [name, filled(rationale, "why receipts are not enough")];
    }
  },
};
