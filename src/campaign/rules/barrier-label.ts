import { describe, quoted } from "../../findings/wording";
import { innerSlot } from "../fields";
import { type CampaignRule, onTarget, setTo } from "../rule";
import { examples } from "../rule-examples";

export const barrierLabel: CampaignRule = {
  code: "CR006",
  severity: "error",
  summary: "The barrier does not wait for the synthesis",
  why: "The controller resumes when this node is done. Any other node would let it go on without the conclusion.",
  remedy: "Set `barrier.group_label` to the label of the one synthesis.",
  examples: examples('"group_label": "diagnosis"', '"group_label": "group_failures"'),
  check: onTarget("barrier.group_label", ({ tree, syntheses }) => {
    const written = innerSlot(tree, "barrier", "group_label");
    const label = syntheses.length === 1 ? syntheses[0]?.label.text : undefined;
    if (label && written.text === label) return `the barrier waits for ${quoted(label)}`;
    return {
      at: written.at,
      detail: `${quoted(written.label)} is ${describe(written.value)}, but ${label ? `the synthesis is ${quoted(label)}` : "there is no single, labelled synthesis for it to name"}`,
      hint: label
        ? `Make \`barrier\` an object whose \`group_label\` is ${quoted(label)}.`
        : "Give the campaign exactly one synthesis, and name it here.",
      remedies: () => (label ? setTo(written, label, "certain") : []),
    };
  }),
};
