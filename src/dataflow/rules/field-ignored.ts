import { spoilt } from "../../findings/rule";
import type { DataflowRule } from "../rule";
import { PLAIN } from "../rule-examples";

export const fieldIgnored: DataflowRule = {
  code: "FIELD_IGNORED",
  severity: "warning",
  needs: "nothing",
  summary: "dora drops a key without a word",
  why:
    "In an operator or a long-form input, dora skips keys that it does not know, `<<` among them. In `inputs` and " +
    "`env`, a later key replaces an earlier one. The graph launches, without the setting that its author wrote.",
  remedy: "Correct the key, move it to where dora reads it, or remove it.",
  examples: {
    ...spoilt(PLAIN.replace("camera/image", "{source: camera/image, queue_size: 1}"), "queue_size", "queue_sise"),
    setup: { project: "plain" },
  },
  check: ({ notes }) => notes.of("FIELD_IGNORED"),
};
