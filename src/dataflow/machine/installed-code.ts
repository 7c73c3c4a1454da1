// Where a node's code is an installed package, that copy runs, whatever the project's own files say.
import { basename, delimiter, dirname, resolve } from "node:path";
import type { CodeStart } from "../../project/code-start";
import { moduleFile } from "../../project/imports/python-modules";
import type { Product } from "../../project/product";
import { installedCommand } from "../../project/python/installed";
import { isUnknown, type Unknown } from "../../project/unknown";
import type { Flow, LocalProgram } from "../model";
import { launchOf, startFolderOf } from "../project/wrapper";
import { machineOf } from "./environments";
import { type Interpreter, pythonChoiceOf } from "./interpreter";
import { variableOf } from "./variables";

/** The lines that pip and uv write into a console script. */
const CONSOLE_SCRIPT = /^(?:#.*\n|'''exec'.*\n' '''\n|import (?:re|sys)\n)+from ([\w.]+) import \w+\n/;

/** The module that is imported before any code of the node runs: that of `-m`, or of a console script. */
export function entryModuleOf(program: LocalProgram, { script }: Interpreter, flow: Flow): string | undefined {
  if (script) return CONSOLE_SCRIPT.exec(flow.setting.files.readStart(script) ?? "")?.[1];
  const launched = launchOf(program, flow);
  return launched?.kind === "module" ? launched.word : undefined;
}

/** The installed distribution whose console script a node runs. */
export function installedProductOf({ script, python }: Interpreter, flow: Flow): Product | undefined {
  if (!script) return undefined;
  const { files } = flow.setting;
  const sites = [files.realPath(script) ?? script, python].flatMap(machineOf(flow).siteFoldersBeside);
  return installedCommand(basename(script, ".exe"), [...new Set(sites)], files);
}

export function pythonPathHere(program: LocalProgram, flow: Flow): string[] {
  const named = variableOf(program.node, "PYTHONPATH", flow);
  return named ? named.split(delimiter).map((each) => resolve(startFolderOf(program, flow), each)) : [];
}

/** For a console script or `-m`. Nothing, where the files of the project tell what runs. */
function installedEntryOf(program: LocalProgram, choice: Interpreter, flow: Flow): CodeStart | Unknown | undefined {
  const { files } = flow.setting;
  const module = entryModuleOf(program, choice, flow);
  const ahead = [...(choice.script ? [] : [startFolderOf(program, flow)]), ...pythonPathHere(program, flow)];
  const inPackage = choice.script ? "__init__" : "__main__";
  if (module && moduleFile(module, ahead, files, inPackage)) return undefined;
  if (choice.script) return installedProductOf(choice, flow)?.start(files);
  const importFolders = [...ahead, ...machineOf(flow).siteFoldersBeside(choice.python)];
  const path = module && moduleFile(module, importFolders, files, inPackage);
  if (!path) return undefined;
  const installed = { module, ownModules: module.split(".", 1) };
  return { language: "python", files: [path], importFolders, installed };
}

/** A program may import a package of the project that was installed as a copy, with no `-e`. */
function withCopies(start: CodeStart, program: LocalProgram, { python }: Interpreter, flow: Flow): CodeStart {
  const { files } = flow.setting;
  const isInWorkingFolder = start.isModule || program.part.runs === "python";
  const first = isInWorkingFolder ? startFolderOf(program, flow) : dirname(start.files[0] ?? "");
  const ahead = [first, ...pythonPathHere(program, flow)];
  const sites = machineOf(flow).siteFoldersBeside(python);
  const names = new Set(
    start.importFolders.flatMap((folder) => files.list(folder)).map((each) => basename(each, ".py")),
  );
  const copies = [...names].flatMap((name) => {
    const site = name !== "dora" && sites.find((each) => moduleFile(name, [each], files));
    const isCopied = site && moduleFile(name, start.importFolders, files) && !moduleFile(name, ahead, files);
    return isCopied ? [[name, site] as const] : [];
  });
  return copies.length > 0 ? { ...start, copies } : start;
}

/** `start` is what the files of the project tell. */
export function installedStartOf(program: LocalProgram, start: CodeStart | Unknown, flow: Flow): CodeStart | Unknown {
  const choice = pythonChoiceOf(program, flow);
  if (choice?.is !== "found") return start;
  const entry = program.isScript ? undefined : installedEntryOf(program, choice, flow);
  return entry ?? (isUnknown(start) || start.language !== "python" ? start : withCopies(start, program, choice, flow));
}
