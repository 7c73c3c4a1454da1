import { quoted } from "../../../findings/wording";
import type { DataflowRule } from "../../rule";
import { examplesIn, ORCHARD } from "../../rule-examples";
import { syntaxFaultsOf } from "../../start/syntax";
import { faultsInCode, lineOf } from "./code-faults";

export const syntaxInvalid: DataflowRule = {
  code: "SYNTAX_INVALID",
  severity: "warning",
  needs: "nothing",
  stopsStart: true,
  summary: "A Python node, or a module that it imports at start, has a syntax error",
  why: "Python refuses the whole file, so the node exits before it connects to dora, and the other nodes stop too.",
  remedy: "Correct the code. If the form is valid in a newer Python, allow that Python in `requires-python`.",
  examples: examplesIn("orchard", ORCHARD, "nodes/scale.py", "nodes/scale_with_match.py"),
  check: (flow) =>
    faultsInCode(flow, "cannot start", (node) =>
      syntaxFaultsOf(node, flow).map(({ at, message, isVersionOnly, limits }) => ({
        problem: `${quoted(lineOf(at))} has a syntax error: ${message}`,
        hint: isVersionOnly
          ? `Write it in a form that Python ${quoted(limits.map(({ range }) => range).join(","))} has, or widen \`requires-python\`.`
          : "Correct the code there. Python reports only the first error of a file, so check again afterwards.",
        related: [
          { message, at },
          ...(isVersionOnly ? limits : []).map((limit) => ({ message: "the Pythons that are allowed", at: limit.at })),
        ],
      })),
    ),
};
