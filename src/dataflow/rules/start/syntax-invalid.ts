import { quoted } from "../../../findings/wording";
import { pythonPackageAbove } from "../../../project/python/start/requires-python";
import { syntaxFaultOf } from "../../../project/python/start/syntax";
import { memoize } from "../../../source/memo";
import type { Flow } from "../../model";
import { type DataflowRule, lineOf } from "../../rule";
import { examplesIn, ORCHARD } from "../../rule-examples";
import type { PythonNode } from "../../start/python-nodes";
import { faultsInCode } from "./code-faults";

/** One interpreter must suit both the node's package and the package of each file that the node imports. */
const syntaxFaultsOf = memoize(
  (node: PythonNode, flow: Flow) =>
    node.startup.files.flatMap((file) => {
      const own = pythonPackageAbove(file.path, flow.project);
      const packages = own?.folder === node.package?.folder ? [own] : [node.package, own];
      const limits = packages.flatMap((each) => each?.requiresPython ?? []);
      const ranges = limits.map(({ range }) => range);
      const fault = syntaxFaultOf(file, ranges, flow.setting.files);
      return fault ? [{ ...fault, limits, ranges }] : [];
    }),
  (node, flow) => [flow, node.startup],
);

export const syntaxInvalid: DataflowRule = {
  code: "SYNTAX_INVALID",
  severity: "warning",
  stopsStart: true,
  summary: "A Python node, or a module that it imports at start, has a syntax error",
  why: "Python refuses the whole file, so the node exits before it connects to dora, and the other nodes stop too.",
  remedy: "Correct the code. If the form is valid in a newer Python, allow that Python in `requires-python`.",
  examples: examplesIn("orchard", ORCHARD, "nodes/scale.py", "nodes/scale_with_match.py"),
  check: (flow) =>
    faultsInCode(flow, "cannot start", (node) =>
      syntaxFaultsOf(node, flow).map(({ at, message, isVersionOnly, limits, ranges }) => ({
        problem: `${quoted(lineOf(at))} has a syntax error: ${message}`,
        failsAt: at,
        hint: isVersionOnly
          ? `Write it in a form that Python ${quoted(ranges.join(","))} has, or widen \`requires-python\`.`
          : "Correct the code there. Python reports only the first error of a file, so check again afterwards.",
        related: [
          { message, at },
          ...(isVersionOnly ? limits : []).map((limit) => ({ message: "the Pythons that are allowed", at: limit.at })),
        ],
      })),
    ),
};
