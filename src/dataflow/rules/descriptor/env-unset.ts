import type { DataflowRule } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

export const envUnset: DataflowRule = {
  code: "ENV_UNSET",
  severity: "warning",
  stopsStart: true,
  summary: "An env value needs a variable that is not set here",
  why:
    "dora expands `$NAME` while it parses, and refuses the whole file without naming the variable. This is only a " +
    "warning, because the place where the graph is launched may set it.",
  remedy: "Set the variable where dora starts, or give it a default with `${NAME:-value}`.",
  examples: examplesIn(
    "plain",
    `env:\n  DEVICE: \${EXAMPLE_CAMERA_DEVICE:-/dev/video0}\n${PLAIN}`,
    ":-/dev/video0",
    "",
  ),
  check: ({ notes }) => notes.of("ENV_UNSET"),
};
