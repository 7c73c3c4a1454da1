import { typingOf } from "../../contracts/port-types";
import type { DataflowRule } from "../../rule";
import { examplesIn, QUEUED } from "../../rule-examples";

export const fieldIgnored: DataflowRule = {
  code: "FIELD_IGNORED",
  severity: "warning",
  summary: "dora silently drops a key",
  why:
    "In an operator or a long-form input, dora skips keys that it does not know, `<<` among them. In `inputs` and " +
    "`env`, a later key replaces an earlier one. From 0.3.10, `deploy` has no effect at the top level. dora 0.x also skips `queue_policy`, and `inputs` beside `operator`. The graph launches, without the setting that its author wrote.",
  remedy: "Correct the key, move it to where dora reads it, or remove it.",
  examples: examplesIn("plain", QUEUED, "queue_size", "queue_sise"),
  check: (flow) => [...flow.notes.of("FIELD_IGNORED"), ...typingOf(flow).notes.of("FIELD_IGNORED")],
};
