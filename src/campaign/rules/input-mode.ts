import { slot } from "../fields";
import { DEFAULT_INPUT_MODE, INPUT_MODES } from "../format";
import { type CampaignRule, oneOf } from "../rule";
import { examples } from "../rule-examples";

export const inputMode: CampaignRule = {
  code: "CR015",
  severity: "error",
  summary: "A node has an unknown `input_mode`",
  why: "The mode decides how much raw material a node is sent, and so what it costs.",
  remedy: "Use `receipts_only` (the default), `receipts_plus_selected_raw` or `raw_required`.",
  examples: examples('"role": "probe"', '"role": "probe", "input_mode": "receipt_only"'),
  *check({ nodes }) {
    const byDefault = `\`input_mode\` is the default, \`${DEFAULT_INPUT_MODE}\``;
    for (const { name, tree } of nodes) {
      const mode = slot(tree, "input_mode");
      yield [name, mode.value ? oneOf(mode, INPUT_MODES) : byDefault];
    }
  },
};
