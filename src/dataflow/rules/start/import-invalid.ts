import { basename } from "node:path";
import { quoted } from "../../../findings/wording";
import type { ImportFault } from "../../../project/python/start/importer";
import { type DataflowRule, lineOf } from "../../rule";
import { examplesIn, ORCHARD } from "../../rule-examples";
import { importFaultsOf } from "../../start/missing";
import type { PythonNode } from "../../start/python-nodes";
import { type CodeFault, didYouMean, faultsInCode } from "./code-faults";

function wordingOf(fault: ImportFault, { launch }: PythonNode): [imported: string, hint: string] {
  const word = quoted(fault.word);
  if (fault.kind === "sibling") {
    return [
      `${word}, which lies beside it in a package and so is not on Python's search path`,
      `Import it through its package, as in ${quoted(`from . import ${fault.word}`)}.`,
    ];
  }
  if (fault.kind === "relative") {
    if (fault.package.length > 0) {
      const top = quoted(fault.package[0] ?? "");
      return [`from ${word}, which leads out of the package ${top}`, "Use fewer dots, or the module's full name."];
    }
    const asScript = fault.isProgram && launch.how === "script";
    return [
      `from ${word}, but the file ${asScript ? "runs as a script" : "is loaded as a top-level module"}, and so has no package`,
      `Import it by its name, with no leading dot${asScript ? ", or start the file as a module, with `python -m` or an entry point" : ""}.`,
    ];
  }
  const owner = fault.owner?.path.join(".") ?? "";
  if (fault.owner?.path[0] === "dora" && fault.owner.file) {
    const hint = `Rename ${quoted(basename(fault.owner.folders[0] ?? fault.owner.file))}: it hides the module of dora-rs.`;
    return [`${word} from the project's own \`dora\`, which has no such name`, hint];
  }
  const near = didYouMean(fault.word, fault.known);
  return fault.kind === "name"
    ? [`${word} from ${quoted(owner)}, which has no such name`, `${near}Correct the import, or define the name there.`]
    : [
        `${quoted(`${owner}.${fault.word}`)}, which is not there`,
        `${near}Correct the import, or add the module. If it is generated, list it in \`.gitignore\`.`,
      ];
}

function causeOf(fault: ImportFault): unknown[] {
  if (fault.kind === "relative") return [fault.kind, fault.at.file.path];
  if (fault.kind === "sibling") return [fault.kind, fault.word, fault.at.file.path];
  return [fault.kind, fault.word, fault.owner?.file, fault.owner?.folders];
}

function codeFaultOf(fault: ImportFault, node: PythonNode): CodeFault {
  const [imported, hint] = wordingOf(fault, node);
  const lacking = fault.kind === "name" && fault.file;
  return {
    problem: `${quoted(lineOf(fault.at))} imports ${imported}`,
    cause: JSON.stringify(causeOf(fault)),
    failsAt: fault.at,
    hint,
    related: [
      { message: "this import fails", at: fault.at },
      ...(lacking ? [{ message: `this module has no ${quoted(fault.word)}`, at: lacking.top }] : []),
    ],
  };
}

export const importInvalid: DataflowRule = {
  code: "IMPORT_INVALID",
  severity: "warning",
  stopsStart: true,
  summary: "A Python node imports at start a module or a name that the project lacks",
  why: "The node exits with an ImportError before it connects to dora, and the other nodes stop too.",
  remedy: "Correct the import, or add what it names. A file that runs as a script cannot use relative imports.",
  examples: examplesIn("orchard", ORCHARD, "nodes/scale.py", "nodes/scale_with_filter.py"),
  check: (flow) =>
    faultsInCode(flow, "cannot start", (node) => importFaultsOf(node, flow).map((fault) => codeFaultOf(fault, node))),
};
