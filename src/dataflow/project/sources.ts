// From a node to the place where its code begins.

import { basename, delimiter, resolve } from "node:path";
import { quoted } from "../../findings/wording";
import { type CodeStart, enclosingSourceFolders, startOfScript } from "../../project/code-start";
import type { Product } from "../../project/product";
import type { Launched } from "../../project/python/command-line";
import { moduleFile } from "../../project/python/modules";
import { isUnknown, type Unknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import type { Part } from "../dora/written-node";
import { envOf, type Flow, type FlowNode } from "../model";
import { buildsOf, deployField, type LocalProgram, type OtherProgram, programOf } from "../programs";
import { argsOf, launchedOf, wordsOfArgs } from "./arguments";
import { buildOf } from "./builds";
import { isRemote, packages, projectOf, workingFolderOf } from "./location";
import { isScript, makerOfCommand, productOf } from "./products";

export const NO_PROGRAM: Unknown = { reason: "it names no program" };

const NO_FILES: Record<OtherProgram["origin"], Unknown> = {
  git: { reason: "its code is in another git repository" },
  hub: { reason: "its code is in a hub package" },
  url: { reason: "its program is downloaded" },
  shell: { reason: "it is a shell command" },
  dynamic: { reason: "it is started by hand (`path: dynamic`)" },
  variable: { reason: "its path holds a variable" },
  ros2: { reason: "it is dora's own bridge to ROS 2" },
};

/** The folders that a node's PYTHONPATH and its build add to Python's search path. */
function searchPathOf(program: LocalProgram, flow: Flow): string[] {
  const cwd = workingFolderOf(program.node, flow);
  const named = (envOf(program.node, "PYTHONPATH")?.text ?? "").replace(/\$PWD\b|\$\{PWD\}/g, ".").split(delimiter);
  return [
    ...named.filter((folder) => folder && !folder.includes("$")).map((folder) => resolve(cwd, folder)),
    ...buildOf(program, flow).steps.flatMap((step) => step.sourceFolders ?? []),
  ];
}

function scriptStart(path: string, written: string, program: LocalProgram, flow: Flow): CodeStart | Unknown {
  const { files } = flow.setting;
  const real = files.kind(path) === "file" && files.realPath(path);
  return real
    ? startOfScript(real, files, searchPathOf(program, flow))
    : { reason: `${quoted(written)} was not found` };
}

function productStart(product: Product | Unknown, program: LocalProgram, flow: Flow): CodeStart | Unknown {
  const start = isUnknown(product) ? product : product.start(flow.setting.files);
  if (isUnknown(start) || start.language !== "python") return start;
  return { ...start, importFolders: [...new Set([...start.importFolders, ...searchPathOf(program, flow)])] };
}

function launchedStart({ kind, word }: Launched, program: LocalProgram, flow: Flow): CodeStart | Unknown | undefined {
  const { files } = flow.setting;
  const cwd = workingFolderOf(program.node, flow);
  if (kind === "script") return scriptStart(resolve(cwd, word), word, program, flow);
  if (kind === "command") {
    const product = makerOfCommand(word, flow);
    return product && productStart(product, program, flow);
  }
  const importFolders = [...new Set([cwd, ...searchPathOf(program, flow), ...enclosingSourceFolders(cwd, files)])];
  const path = moduleFile(word, importFolders, files, "__main__");
  if (!path) return { reason: `the module ${quoted(word)} was not found in the project` };
  return { language: "python", files: [path], importFolders, isOperator: false };
}

/** `path: cargo`, with `run` in `args`. */
function productOfCargoRun(program: LocalProgram, flow: Flow): Product | undefined {
  const words = basename(program.path) === "cargo" ? wordsOfArgs(argsOf(program)?.text ?? "") : undefined;
  const step =
    words && packages().stepOfWords(["cargo", ...words], workingFolderOf(program.node, flow), flow.setting.files);
  const programs = step?.built?.filter(({ product }) => !product.isLibrary) ?? [];
  return programs.length === 1 ? programs[0]?.product : undefined;
}

/** On another machine, `working_dir` starts where the daemon runs, which is usually the top of the project. */
function scriptPathOf({ path, relative, node }: LocalProgram, flow: Flow): string {
  const folder = isRemote(node) && !flow.setting.files.kind(path) && deployField(node, "working_dir");
  return folder ? resolve(projectOf(flow).folder, folder.text, relative) : path;
}

function findStart(program: LocalProgram, flow: Flow): CodeStart | Unknown {
  const { files } = flow.setting;
  const { path, at } = program;
  if (isScript(program)) return scriptStart(scriptPathOf(program, flow), at.text, program, flow);
  const product = productOf(program, flow) ?? productOfCargoRun(program, flow);
  if (product) return productStart(product, program, flow);
  if (/^#!.*\b(python|uv run)/.test(files.readStart(path) ?? "")) return scriptStart(path, at.text, program, flow);
  const launched = launchedOf(program);
  const start = launched && launchedStart(launched, program, flow);
  return start ?? { reason: `the code of ${quoted(at.text)} was not found in the project` };
}

const startOf = memoize(
  (program: LocalProgram, flow: Flow) => {
    const start = findStart(program, flow);
    return program.part.runs === "path" || isUnknown(start) ? start : { ...start, isOperator: true };
  },
  (program, flow) => {
    const { path, part, node } = program;
    const args = isScript(program) ? undefined : argsOf(program);
    const builds = buildsOf(program).map(({ text }) => text);
    return [flow, [path, part.runs, envOf(node, "PYTHONPATH")?.text, args?.text, ...builds].join("\0")];
  },
);

/** Nodes that run the same thing get the same object. */
export function sourceOf(node: FlowNode, part: Part, flow: Flow): CodeStart | Unknown {
  const program = programOf(node, part, flow)[0];
  if (!program) return NO_PROGRAM;
  return program.origin === "file" ? startOf(program, flow) : NO_FILES[program.origin];
}
