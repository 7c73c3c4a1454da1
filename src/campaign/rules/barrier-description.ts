import { innerSlot } from "../fields";
import { type CampaignRule, filled, onTarget } from "../rule";
import { examples } from "../rule-examples";

export const barrierDescription: CampaignRule = {
  code: "CR007",
  severity: "error",
  summary: "`barrier.description` is blank",
  why: "It tells whoever watches the run what the controller is waiting for.",
  remedy: "Say in a sentence what the barrier waits for.",
  examples: examples("Wait for the diagnosis.", ""),
  check: onTarget("barrier.description", ({ tree }) =>
    filled(innerSlot(tree, "barrier", "description"), "what the barrier waits for"),
  ),
};
