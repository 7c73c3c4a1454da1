import { quoted } from "../../../findings/wording";
import type { MissingName } from "../../../project/python/start/importer";
import type { Flow } from "../../model";
import { type DataflowRule, lineOf } from "../../rule";
import { examplesIn, ORCHARD } from "../../rule-examples";
import { entryFaultOf } from "../../start/missing";
import type { PythonNode } from "../../start/python-nodes";
import { type CodeFault, didYouMean, faultsInCode } from "./code-faults";

function ofOperator({ startup }: PythonNode, lack: MissingName | undefined): CodeFault | undefined {
  if (lack?.file) {
    return {
      problem: `${quoted(lack.file.name)} has no class \`Operator\``,
      hint: "Name the operator's class `Operator`. If the file is a program that makes its own `Node`, give it as `path`.",
      related: [{ message: "dora looks for `Operator` in this file", at: lack.file.top }],
    };
  }
  const at = startup.facts?.operatorWithoutHandler;
  if (!at) return undefined;
  return {
    problem: `the class \`Operator\` at ${quoted(lineOf(at))} has no method \`on_event\``,
    hint: "Add `def on_event(self, dora_event, send_output)`, which returns a `DoraStatus`.",
    related: [{ message: "neither this class nor its bases have `on_event`", at }],
  };
}

function faultOf(node: PythonNode, flow: Flow): CodeFault | undefined {
  const { launch, entryPoint } = node;
  const lack = entryFaultOf(node, flow);
  if (launch.how === "operator") return ofOperator(node, lack);
  if (!lack) return undefined;
  const { word, owner, file, known } = lack;
  const isInstalled = !entryPoint && launch.how === "entry point";
  const reference = entryPoint?.reference ?? `${launch.module}:${launch.function}`;
  const asker = launch.how === "module" ? quoted(`-m ${launch.module}`) : `the entry point ${quoted(reference)}`;
  const where = entryPoint ? `the entry point in ${quoted(entryPoint.at.file.name)}` : "`args`";
  const otherwise = isInstalled
    ? "install the package again, since its command may be out of date"
    : `correct ${where}`;
  const module = quoted([...(owner?.path ?? []), word].join("."));
  const related = [
    ...(entryPoint ? [{ message: "the entry point", at: entryPoint.at }] : []),
    ...(file ? [{ message: `this module has no ${quoted(word)}`, at: file.top }] : []),
  ];
  if (lack.kind === "name" && file) {
    const problem = `${asker} calls ${quoted(word)}, which ${quoted(file.name)} does not define`;
    return { problem, hint: `${didYouMean(word, known)}Define the function there, or ${otherwise}.`, related };
  }
  const hint =
    word === "__main__"
      ? "Add a `__main__.py` to the package, or name one of its modules after `-m`."
      : `${didYouMean(word, known)}Add the module, or ${otherwise}.`;
  return { problem: `${asker} needs the module ${module}, which is not there`, hint, related };
}

export const entryMissing: DataflowRule = {
  code: "ENTRY_MISSING",
  severity: "warning",
  stopsStart: true,
  summary: "A Python entry point, `-m` or operator names a module, function or class that is not there",
  why: "Installing a package does not check its entry points. The command exists, and fails as soon as dora starts it.",
  remedy:
    "Correct the entry point, or add what it names. An operator needs a class `Operator` with a method `on_event`.",
  examples: examplesIn("orchard", ORCHARD, "sort-apples", "sort-pears"),
  check: (flow) => faultsInCode(flow, "cannot start", (node) => [faultOf(node, flow)].filter((fault) => !!fault)),
};
