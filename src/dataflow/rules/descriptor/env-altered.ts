import type { DataflowRule } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

export const envAltered: DataflowRule = {
  code: "ENV_ALTERED",
  severity: "warning",
  summary: "The node does not receive the env value that is written",
  why:
    'dora reads even quoted text as a number when it can, so `"1.10"` arrives as `1.1` and `"007"` as `7`. From the candidates for 1.0 on, it also ' +
    "drops a few names, such as `LD_LIBRARY_PATH`, with only a line in its log.",
  remedy: "Pass such a value in `args`, or spell it so that it is not a number. Set a dropped name in a start script.",
  examples: examplesIn("plain", `env:\n  FIRMWARE: "v1.10"\n${PLAIN}`, "v1.10", "1.10"),
  check: ({ notes }) => notes.of("ENV_ALTERED"),
};
