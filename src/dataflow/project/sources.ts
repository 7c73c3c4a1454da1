// From a node to the place where its code begins.
import { basename, delimiter, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { quoted } from "../../findings/wording";
import { type CodeStart, enclosingSourceFolders, startOfScript } from "../../project/code-start";
import { moduleFile } from "../../project/imports/python-modules";
import type { Product } from "../../project/product";
import { isLauncher } from "../../project/python/command-line";
import type { PythonPackage } from "../../project/python/package";
import { ifKnown, isUnknown, type Unknown } from "../../project/unknown";
import { envOf, type Flow, type LocalProgram, type Program } from "../model";
import { deployField, hasPythonShebang } from "../programs";
import { buildOf } from "./builds";
import { packages, perLaunch } from "./launch";
import { launchedProductOf } from "./products";
import { absentFile, NO_FILES, whyUnread } from "./unread";
import { launchOf, startFolderOf, wrapperOf } from "./wrapper";

/** The folders of a node's PYTHONPATH. */
export function pythonPathOf(program: LocalProgram, flow: Flow): string[] {
  const cwd = wrapperOf(program, flow)?.cwd ?? program.node.workingFolder;
  const named = (envOf(program.node, "PYTHONPATH")?.text ?? "").replace(/\$PWD\b|\$\{PWD\}/g, ".").split(delimiter);
  return named.filter((folder) => folder && !folder.includes("$")).map((folder) => resolve(cwd, folder));
}

/** The source folders of the packages that a node's build and its wrapper install. */
export function installedFoldersOf(program: LocalProgram, flow: Flow): string[] {
  const wrapped = (wrapperOf(program, flow)?.packages ?? []).flatMap(
    ({ folder }) => ifKnown(packages().pythonPackageIn(folder, flow.setting.files)) ?? [],
  );
  return [...buildOf(program, flow).steps, ...wrapped].flatMap(({ sourceFolders = [] }) => sourceFolders);
}

function searchPathOf(program: LocalProgram, flow: Flow): string[] {
  return [...pythonPathOf(program, flow), ...installedFoldersOf(program, flow)];
}

function scriptStart(path: string, written: string, program: LocalProgram, flow: Flow): CodeStart | Unknown {
  const { files } = flow.setting;
  const real = files.kind(path) === "file" && files.realPath(path);
  return real ? startOfScript(real, files, searchPathOf(program, flow)) : absentFile(path, written, program, flow);
}

function productStart(product: Product | Unknown, program: LocalProgram, flow: Flow): CodeStart | Unknown {
  const start = isUnknown(product) ? product : product.start(flow.setting.files);
  if (isUnknown(start) || start.language !== "python") return start;
  return { ...start, importFolders: [...new Set([...start.importFolders, ...searchPathOf(program, flow)])] };
}

/** Where `python -m` looks for a module of the project. */
function moduleSearchPathOf(program: LocalProgram, flow: Flow): string[] {
  const cwd = startFolderOf(program, flow);
  return [...new Set([cwd, ...searchPathOf(program, flow), ...enclosingSourceFolders(cwd, flow.setting.files)])];
}

/** The one package of the project that holds the module of `python -m`, where nothing in the graph leads to it. */
export function packageOfModule(program: LocalProgram, flow: Flow): PythonPackage | undefined {
  const launch = launchOf(program, flow);
  if (launch?.kind !== "module") return undefined;
  if (moduleFile(launch.word, moduleSearchPathOf(program, flow), flow.setting.files, "__main__")) return undefined;
  const owners = packages().packagesWithModule(launch.word, flow.project);
  return owners.length === 1 ? owners[0] : undefined;
}

function moduleStart(module: string, program: LocalProgram, flow: Flow): CodeStart | Unknown {
  const ofOwner = packageOfModule(program, flow)?.sourceFolders ?? [];
  const importFolders = [...moduleSearchPathOf(program, flow), ...ofOwner];
  const path = moduleFile(module, importFolders, flow.setting.files, "__main__");
  if (path) return { language: "python", files: [path], importFolders, isModule: true };
  return {
    reason: `the module ${quoted(module)} is neither on the node's search path nor in just one package of the project; install its folder in \`build\`, or set PYTHONPATH`,
  };
}

/** Where the copy of a script lies, when its node has a `working_dir` on another machine. */
function localCopyOf(path: string, written: string, { node }: LocalProgram, flow: Flow): string {
  const folder = node.isRemote && !flow.setting.files.kind(path) && deployField(node, "working_dir")?.text;
  if (!folder) return path;
  const top = flow.project.folder;
  // An absolute folder may be the graph's own, in another checkout.
  const isGraphFolder = isAbsolute(folder) && resolve(folder).endsWith(sep + relative(dirname(top), flow.folder));
  // A relative one starts where the daemon runs, which is usually the top of the project.
  return isGraphFolder ? resolve(flow.folder, written) : resolve(top, folder, written);
}

function findStart(program: LocalProgram, flow: Flow): CodeStart | Unknown {
  const { path, at } = program;
  if (program.isScript) return scriptStart(localCopyOf(path, program.relative, program, flow), at.text, program, flow);
  const product = launchedProductOf(program, flow);
  if (product) return productStart(product, program, flow);
  if (hasPythonShebang(path, flow.setting.files) && !isLauncher(basename(path)))
    return scriptStart(path, at.text, program, flow);
  const launch = launchOf(program, flow);
  if (launch?.kind === "module") return moduleStart(launch.word, program, flow);
  if (launch?.kind !== "script") return whyUnread(program, flow);
  const script = localCopyOf(resolve(launch.cwd, launch.word), launch.word, program, flow);
  return scriptStart(script, launch.word, program, flow);
}

const startOf = perLaunch((program, flow) => {
  const fromFiles = findStart(program, flow);
  const start = flow.setting.installedStart?.(program, fromFiles, flow) ?? fromFiles;
  return program.part.runs === "path" || isUnknown(start) ? start : { ...start, isOperator: true };
});

/** Nodes that run the same thing get the same object. */
export function sourceOf(program: Program, flow: Flow): CodeStart | Unknown {
  return program.origin === "file" ? startOf(program, flow) : NO_FILES[program.origin];
}
