// What happens when Python starts a program, as far as the project's files show.
import { basename } from "node:path";
import type { StartFacts } from "../../../code/python/start/facts";
import { hasStatements } from "../../../code/python/start/hints";
import type { Source } from "../../../code/source";
import type { SourceFile } from "../../../source/file";
import { cached } from "../../../source/files";
import { readTextFile } from "../../build-file";
import type { Project } from "../../folders";
import { isStandardModule } from "../standard-library";
import { isBareFolder, moduleNamesIn, type PythonLaunch, topLevelModule } from "./find-module";
import { mayBeGenerated } from "./generated";
import { type AbsoluteImport, Importer, type ImportFault, type MissingName } from "./importer";

export interface Startup {
  /** The project's files that Python surely compiles at start. */
  readonly files: readonly SourceFile[];
  /** None without a program to read. */
  readonly source: Source | undefined;
  readonly facts: StartFacts | undefined;
  readonly imports: readonly AbsoluteImport[];
  readonly faults: readonly ImportFault[];
  /** What the entry point, `-m` or the operator's file lacks. */
  readonly entryFault: MissingName | undefined;
}

/** Runs the program, and gives what its entry lacks. */
function runProgram(importer: Importer): MissingName | undefined {
  const { launch, project } = importer;
  const file = launch.start?.files[0];
  if (launch.module === undefined) {
    importer.run(file, []);
    const module = { path: [basename(file ?? "", ".py")], file, folders: [], isOpaque: !file };
    return launch.how === "operator" ? importer.lacksName(module, "Operator") : undefined;
  }
  const path = launch.module.split(".");
  const [first = ""] = path;
  const top = topLevelModule(first, launch, project.files);
  if (!top) {
    const isSure = launch.how === "entry point" && !launch.start && !isStandardModule(first);
    if (!isSure || launch.installed.some((folder) => mayBeGenerated(first, folder, project))) return undefined;
    return { kind: "module", word: first, owner: undefined, known: moduleNamesIn(launch.installed, project.files) };
  }
  const module = importer.load(path);
  const isPackage = module && !("kind" in module) && module.folders.length > 0;
  const program = launch.how === "module" && isPackage ? importer.load([...path, "__main__"]) : module;
  if (!program) return undefined;
  if (!("kind" in program)) return launch.function ? importer.lacksName(program, launch.function) : undefined;
  return launch.how === "module" && isBareFolder(top) && program.owner?.path.length === 1 ? undefined : program;
}

/** A program whose own file has no statements tells nothing. */
export function isPlaceholder(path: string | undefined, { files }: Project): boolean {
  const file = path !== undefined && basename(path) !== "__init__.py" && readTextFile(path, files);
  return !!file && !hasStatements(file);
}

export function startupOf(launch: PythonLaunch, { folder, files }: Project): Startup {
  return cached(files, JSON.stringify(["python startup", folder, launch]), (own) => {
    const importer = new Importer(launch, { folder, files: own });
    const entryFault = runProgram(importer);
    const { running, tried, source, facts, imports, faults } = importer;
    return { files: [...new Set([...running.values(), ...tried])], source, facts, imports, faults, entryFault };
  });
}
