// Where a node's code is an installed package, that copy runs, whatever the project's own files say.
import { basename, delimiter, resolve } from "node:path";
import type { CodeStart } from "../../project/code-start";
import type { Product } from "../../project/product";
import { installedCommand } from "../../project/python/installed";
import { moduleFile } from "../../project/python/modules";
import type { Unknown } from "../../project/unknown";
import type { Flow } from "../model";
import type { LocalProgram } from "../programs";
import { isScript } from "../project/arguments";
import { isRemote, workingFolderOf } from "../project/location";
import { launchOf } from "../project/wrapper";
import { machineOf } from "./environments";
import { type Interpreter, pythonChoiceOf } from "./interpreter";
import { variableOf } from "./variables";

/** The lines that pip and uv write into a console script. */
const CONSOLE_SCRIPT = /^(?:#.*\n|'''exec'.*\n' '''\n|import (?:re|sys)\n)+from ([\w.]+) import \w+\n/;

/** A wrapper may start its program in another folder. */
export const startFolderOf = (program: LocalProgram, flow: Flow): string =>
  launchOf(program, flow)?.cwd ?? workingFolderOf(program.node, flow);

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

/** Nothing, where the files of the project tell what runs. */
export function installedStartOf(program: LocalProgram, flow: Flow): CodeStart | Unknown | undefined {
  const { files } = flow.setting;
  const choice = isRemote(program.node) || isScript(program) ? undefined : pythonChoiceOf(program, flow);
  if (choice?.is !== "found") return undefined;
  const module = entryModuleOf(program, choice, flow);
  const folder = startFolderOf(program, flow);
  const named = variableOf(program.node, "PYTHONPATH", flow)?.split(delimiter) ?? [];
  const ahead = [...(choice.script ? [] : [folder]), ...named.map((each) => resolve(folder, each))];
  const inPackage = choice.script ? "__init__" : "__main__";
  if (module && moduleFile(module, ahead, files, inPackage)) return undefined;
  if (choice.script) return installedProductOf(choice, flow)?.start(files);
  const importFolders = [...ahead, ...machineOf(flow).siteFoldersBeside(choice.python)];
  const path = module && moduleFile(module, importFolders, files, inPackage);
  if (!path) return undefined;
  const installed = { module, ownModules: module.split(".", 1) };
  return { language: "python", files: [path], importFolders, isOperator: false, installed };
}
