// The Python programs of a graph: how each is started, and what then runs.
import { basename, dirname } from "node:path";
import { readTextFile } from "../../project/build-file";
import type { CodeStart } from "../../project/code-start";
import type { Product } from "../../project/product";
import type { Launch } from "../../project/python/command-line";
import type { PythonLaunch } from "../../project/python/start/find-module";
import { type EnclosingPackage, pythonPackageAbove } from "../../project/python/start/requires-python";
import { isPlaceholder, type Startup, startupOf } from "../../project/python/start/startup";
import { ifKnown } from "../../project/unknown";
import type { Span } from "../../source/file";
import { derived, type Flow, type LocalProgram } from "../model";
import { launchedOf, receivedWords } from "../project/arguments";
import { launchedProductOf, productOf } from "../project/products";
import { installedFoldersOf, pythonPathOf, sourceOf } from "../project/sources";
import { launchOf } from "../project/wrapper";
import { placeOf, wordIn } from "../remedies/words";

type EntryPoint = NonNullable<Product["entryPoint"]>;

export interface PythonNode {
  readonly program: LocalProgram;
  /** The word of the graph that names the code: its `path`, or a word of `args`. */
  readonly at: Span;
  readonly launch: PythonLaunch;
  readonly startup: Startup;
  readonly package: EnclosingPackage | undefined;
  readonly entryPoint: (EntryPoint & { readonly at: Span }) | undefined;
  /** No program stands in between that may change its variables or its arguments. */
  readonly isDirect: boolean;
}

function targetOf({ reference }: EntryPoint): Pick<PythonLaunch, "module" | "function"> {
  const [module, called] = reference.split(/[:[]/).map((part) => part.trim());
  return { module, function: called?.split(".")[0] };
}

function pythonLaunchOf(
  program: LocalProgram,
  start: CodeStart | undefined,
  entryPoint: EntryPoint | undefined,
  line: Launch | undefined,
  flow: Flow,
): PythonLaunch | undefined {
  const pythonPath = pythonPathOf(program, flow);
  const installed = installedFoldersOf(program, flow);
  const cwd = line?.cwd ?? program.node.workingFolder;
  if (start?.installed) {
    const [how, searchPath] =
      line?.kind === "module" ? (["module", [cwd, ...pythonPath]] as const) : (["entry point", pythonPath] as const);
    const { module } = start.installed;
    return { how, start, module, function: start.entry?.split(".")[0], searchPath, installed: start.importFolders };
  }
  if (entryPoint) {
    const folders = start?.importFolders ?? [...entryPoint.sourceFolders, ...installed];
    return { how: "entry point", start, ...targetOf(entryPoint), searchPath: pythonPath, installed: folders };
  }
  if (line?.kind === "module") {
    return { how: "module", start, module: line.word, searchPath: [cwd, ...pythonPath], installed };
  }
  const folder = start?.files[0] && dirname(start.files[0]);
  if (!folder) return undefined;
  return start.isOperator
    ? { how: "operator", start, searchPath: [cwd, ...pythonPath], installed: [...installed, folder] }
    : { how: "script", start, searchPath: [folder, ...pythonPath], installed };
}

function placeOfEntryPoint({ declaredIn, reference }: EntryPoint, flow: Flow): Span | undefined {
  const file = readTextFile(declaredIn, flow.setting.files);
  if (!file) return undefined;
  const start = file.text.indexOf(reference);
  return start < 0 ? file.top : file.span(start, start + reference.length);
}

function pythonNodeOf(program: LocalProgram, flow: Flow): PythonNode[] {
  const start = ifKnown(sourceOf(program, flow));
  if (start && (start.language !== "python" || isPlaceholder(start.files[0], flow.project))) return [];
  const declared = ifKnown(launchedProductOf(program, flow))?.entryPoint;
  // A program of the project may take `-m` or a script as an argument of its own.
  const line = productOf(program, flow) ? undefined : launchOf(program, flow);
  const launch = pythonLaunchOf(program, start, declared, line, flow);
  if (!launch) return [];
  const { args } = program;
  const file = start?.files[0] ?? declared?.declaredIn;
  // An installed command keeps the entry point that the package had when it was installed.
  const target = declared && targetOf(declared);
  const isCurrent = target?.module === launch.module && target?.function === launch.function;
  const entryAt = declared && isCurrent ? placeOfEntryPoint(declared, flow) : undefined;
  return [
    {
      program,
      at: line && args ? placeOf(wordIn(args, line.word)) : program.at,
      launch,
      startup: startupOf(launch, flow.project),
      package: file === undefined ? undefined : pythonPackageAbove(file, flow.project),
      entryPoint: declared && entryAt && { ...declared, at: entryAt },
      isDirect: !line || (line.isSure && !/\b(env|sudo)\b/.test(`${basename(program.relative)} ${args?.text}`)),
    },
  ];
}

/** Placeholders are left out. */
export const pythonNodesOf = derived((flow): readonly PythonNode[] =>
  flow.localPrograms.flatMap((program) => pythonNodeOf(program, flow)),
);

/** What the program finds in `sys.argv` after its own name. None where that is unsure. */
export function wordsForProgram({ program, launch, isDirect }: PythonNode, flow: Flow): readonly string[] | undefined {
  if (!isDirect || launch.how === "operator") return undefined;
  const words = receivedWords(program.args?.text ?? "", flow);
  const launched = productOf(program, flow) ? undefined : launchedOf(program, flow);
  if (!launched) return words;
  const at = words?.indexOf(launched.word) ?? -1;
  return at < 0 ? undefined : words?.slice(at + 1);
}
