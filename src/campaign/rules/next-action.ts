import { innerSlot } from "../fields";
import { LONGEST_NEXT_ACTION } from "../format";
import { type CampaignRule, filled, onTarget } from "../rule";
import { examples } from "../rule-examples";

export const nextAction: CampaignRule = {
  code: "CR009",
  severity: "error",
  summary: "`continuation.next_action` is blank or too long",
  why: "It is the one instruction that the controller resumes with, so it must exist and be short.",
  remedy: "Say what happens next, in 1 to 500 characters.",
  examples: examples("File a ticket.", ""),
  check: onTarget("continuation.next_action", ({ tree }) => {
    const action = innerSlot(tree, "continuation", "next_action");
    let length = 0;
    for (const _ of action.text ?? "") length++;
    if (length <= LONGEST_NEXT_ACTION) return filled(action, "what happens next");
    const detail = `\`${action.label}\` has ${length} characters, and the limit is ${LONGEST_NEXT_ACTION}`;
    return { at: action.at, detail, hint: "Shorten it, and move the details into the plan." };
  }),
};
