// Follows the imports of a program's start as Python would, and notes each one that surely fails.
import { basename, dirname } from "node:path";
import { isNearMiss } from "../../../code/names";
import type { Import, StartFacts } from "../../../code/python/start/facts";
import {
  firstPathEdit,
  hasStatements,
  mayHideModules,
  registersModules,
  setsAttribute,
  setsPackage,
} from "../../../code/python/start/hints";
import { moduleNamesOf } from "../../../code/python/start/stored";
import type { Source } from "../../../code/source";
import { factsOf } from "../../../code/stored-facts";
import { groupBy } from "../../../graph/digraph";
import type { SourceFile, Span } from "../../../source/file";
import { memoize } from "../../../source/memo";
import { readTextFile } from "../../build-file";
import type { Project } from "../../folders";
import { readSource } from "../../imports";
import { isStandardModule } from "../standard-library";
import {
  isBareFolder,
  type Module,
  moduleNamesIn,
  type PythonLaunch,
  siblingOf,
  submoduleOf,
  topLevelModule,
} from "./find-module";
import { mayBeGenerated } from "./generated";

/** Every module has these. */
const IMPLICIT_NAME = /^__(name|doc|file|path|package|spec|loader|dict|cached|builtins|annotations|class)__$/;

/** A module, or a name in a module, that is not there. */
export interface MissingName {
  readonly kind: "module" | "name";
  readonly word: string;
  /** The module in which it was sought. None for a top-level module. */
  readonly owner: Module | undefined;
  /** What is there. */
  readonly known: readonly string[];
  readonly file?: SourceFile | undefined;
  /** The import starts at a folder of this name with no `__init__.py`, which an installed package would hide. */
  readonly bareFolder?: string | undefined;
}

export type ImportFault = { readonly at: Span } & (
  | MissingName
  /** A relative import with no package, or with too many dots. */
  | {
      readonly kind: "relative";
      readonly word: string;
      readonly package: readonly string[];
      readonly isProgram: boolean;
    }
  /** An absolute import of a module that lies beside the importing file, in a package. */
  | { readonly kind: "sibling"; readonly word: string }
);

export interface AbsoluteImport {
  /** Dotted. */
  readonly name: string;
  /** What `from` takes out of it. */
  readonly member: string | undefined;
  readonly at: Span;
  /** The code may have changed `sys.path` by then. */
  readonly isAfterPathEdit: boolean;
}

export class Importer {
  readonly running = new Map<string, SourceFile>();
  readonly imports: AbsoluteImport[] = [];
  readonly faults: ImportFault[] = [];
  readonly source: Source | undefined;
  readonly facts: StartFacts | undefined;
  /** The files that Python compiles for an import that may fail. */
  readonly tried: SourceFile[] = [];
  readonly #sources: readonly SourceFile[];
  readonly #importsByFile: ReadonlyMap<string | undefined, readonly Import[]>;
  /** A package stays where it was first found, whatever happens to `sys.path` later. */
  readonly #loaded = new Map<string, Module>();
  readonly #onUsualPath = memoize((name: string) => topLevelModule(name, this.launch, this.project.files));
  #isPathEdited: boolean;
  /** An edit of `sys.path` may lead to another module than the one that is found here. */
  readonly #editsMayHide: boolean;

  constructor(
    readonly launch: PythonLaunch,
    readonly project: Project,
  ) {
    this.source = launch.start && readSource(launch.start, project.files);
    this.facts = this.source && factsOf(this.source, project.files).start;
    this.#sources = this.source?.files ?? [];
    this.#importsByFile = groupBy(this.facts?.imports ?? [], ({ at }) => project.files.realPath(at.file.path));
    this.#editsMayHide = this.#sources.some(
      (file) => firstPathEdit(file) && mayHideModules(file, dirname(file.path) === launch.searchPath[0]),
    );
    // A module that is imported under a condition may run at any time.
    this.#isPathEdited = this.#sources.some((file) => firstPathEdit(file) && this.#importsOf(file).length === 0);
  }

  read(path: string | undefined): SourceFile | undefined {
    return path === undefined ? undefined : readTextFile(path, this.project.files);
  }

  /** Runs a file once. `inPackage` is the package that its relative imports start from. */
  run(path: string | undefined, inPackage: readonly string[]): void {
    const file = this.read(path);
    if (!file || this.running.has(file.path)) return;
    this.running.set(file.path, file);
    const edit = firstPathEdit(file);
    for (const each of this.#importsOf(file)) {
      // An import inside a function may run after an edit that stands below it.
      if (edit && (edit.start < each.at.start || file.columnOf(each.at.start) > 1)) this.#isPathEdited = true;
      if (each.isOptional) this.#try(each, inPackage);
      else this.#import(each, file, inPackage);
    }
    if (edit) this.#isPathEdited = true;
  }

  /** Imports `a`, then `a.b`, and so on. None where the module is outside the project, or unsure. */
  load(path: readonly string[], runs = true): Module | MissingName | undefined {
    const [first = "", ...rest] = path;
    let module = this.#topLevel(first);
    if (module && runs) this.#enter(module);
    for (const name of rest) {
      if (!module) return undefined;
      const inner = submoduleOf(module, name, this.project.files);
      if (!inner) return this.#lacksModule(module, name);
      module = inner;
      if (runs) this.#enter(module);
    }
    return module;
  }

  /** Nothing, unless the module surely has neither a variable nor a submodule of this name. */
  lacksName(module: Module, name: string): MissingName | undefined {
    const file = this.read(module.file);
    if (!file) return isBareFolder(module) ? this.#lacksModule(module, name) : undefined;
    const isSet = (each: SourceFile): boolean => setsAttribute(each, module.path.at(-1) ?? "", name);
    if (this.#mayHaveName(module, name) || this.#sources.some(isSet)) return undefined;
    const lack = this.#lacksModule(module, name);
    const { names } = moduleNamesOf(file, this.project.files);
    return lack && { ...lack, kind: "name", known: [...names, ...lack.known], file };
  }

  #importsOf(file: SourceFile): readonly Import[] {
    return this.#importsByFile.get(this.project.files.realPath(file.path)) ?? [];
  }

  #topLevel(name: string): Module | undefined {
    const { launch, project } = this;
    if (this.#loaded.has(name)) return this.#loaded.get(name);
    if (!this.#isPathEdited) return this.#onUsualPath(name);
    // A folder at the end of the path may still add to a bare folder, or be the only way to a package nearby.
    const sure = { ...launch, start: launch.start && { ...launch.start, importFolders: [] } };
    const module = this.#editsMayHide ? undefined : topLevelModule(name, sure, project.files);
    return module && !isBareFolder(module) ? module : undefined;
  }

  #enter(module: Module): void {
    if (module.path.length === 1) this.#loaded.set(module.path.join(), module);
    this.run(module.file, packageOf(module));
  }

  #lacksModule(owner: Module, word: string): MissingName | undefined {
    const { project } = this;
    const known = moduleNamesIn(owner.folders, project.files);
    if (owner.isOpaque || (isBareFolder(owner) && known.length === 0)) return undefined;
    if ([...this.#sources, ...this.running.values()].some(registersModules)) return undefined;
    if (owner.folders.some((folder) => mayBeGenerated(word, folder, project))) return undefined;
    return { kind: "module", word, owner, known };
  }

  #mayHaveName(start: Module, name: string): boolean {
    const { files } = this.project;
    const modules = new Map([[start.file, start]]);
    // The map grows while it is walked.
    for (const module of modules.values()) {
      const file = this.read(module.file);
      if (!file || IMPLICIT_NAME.test(name) || submoduleOf(module, name, files)) return true;
      const { names, stars, isOpen } = moduleNamesOf(file, files);
      if (isOpen || names.includes(name.normalize("NFKC"))) return true;
      for (const star of stars) {
        const path = absolutePath(star, packageOf(module));
        const from = path && this.load(path, false);
        if (!from || "kind" in from) return true;
        if (!modules.has(from.file)) modules.set(from.file, from);
      }
    }
    return false;
  }

  #import(each: Import, file: SourceFile, inPackage: readonly string[]): void {
    const { at, level, name } = each;
    const path = absolutePath(each, inPackage);
    if (!path) {
      const word = ".".repeat(level) + each.module.join(".");
      const isProgram = this.launch.start?.files[0] === file.path;
      if (!setsPackage(file)) this.faults.push({ kind: "relative", at, word, package: inPackage, isProgram });
      return;
    }
    const [first = ""] = path;
    const top = this.#topLevel(first);
    if (level === 0) {
      this.imports.push({ name: path.join("."), member: name, at, isAfterPathEdit: this.#isPathEdited });
    }
    if (!top && inPackage.length > 0 && this.#isSibling(first, each, file))
      this.faults.push({ kind: "sibling", at, word: first });
    const module = this.load(path);
    const lack = !module || "kind" in module ? module : name && name !== "*" && this.#importName(module, name, file);
    if (!lack) return;
    const isBare = level === 0 && top && isBareFolder(top);
    if (!isBare || this.#isMeant(first, lack))
      this.faults.push({ ...lack, at, bareFolder: isBare ? first : undefined });
  }

  /** Only the first file that the import loads is sure, since any import in that file may end the attempt. */
  #try(each: Import, inPackage: readonly string[]): void {
    const path = absolutePath(each, inPackage) ?? [];
    for (let length = 1; length <= path.length; length++) {
      const module = this.load(path.slice(0, length), false);
      if (!module || "kind" in module) return;
      const file = this.read(module.file);
      if (file && !this.running.has(file.path) && hasStatements(file)) return void this.tried.push(file);
    }
  }

  #importName(module: Module, name: string, importer: SourceFile): MissingName | undefined {
    const { files } = this.project;
    const own = this.read(module.file);
    const inner = submoduleOf(module, name, files);
    // In `__init__.py`, `from . import x` is itself what makes the name.
    const isItself = own?.path === importer.path && basename(own.path) === "__init__.py";
    if (!inner)
      return isItself && !moduleNamesOf(own, files).isOpen
        ? this.#lacksModule(module, name)
        : this.lacksName(module, name);
    if (!own || isItself || !moduleNamesOf(own, files).names.includes(name)) this.#enter(inner);
    return undefined;
  }

  /**
   * A bare folder hides no installed package. So it is the one that was meant only if the import finds a file in it,
   * or nearly, or if another import does.
   */
  #isMeant(folder: string, { owner, word, known }: MissingName): boolean {
    if (owner?.file || known.some((name) => isNearMiss(word, name))) return true;
    const findsFile = ({ level, module, name }: Import): boolean =>
      level === 0 &&
      module[0] === folder &&
      [module, [...module, name ?? ""]].some((path) => {
        const found = this.load(path, false);
        return found && !("kind" in found) && found.file;
      });
    return this.facts?.imports.some(findsFile) ?? false;
  }

  #isSibling(first: string, { level, module, name }: Import, file: SourceFile): boolean {
    if (level > 0 || this.#isPathEdited || isStandardModule(first) || first === "dora") return false;
    const { files } = this.project;
    const sibling = siblingOf(file.path, first, files);
    const text = this.read(sibling?.file)?.text;
    // A wrapper is often named after the library that it imports.
    if (!sibling || text === undefined || new RegExp(String.raw`\b(import|from) +${first}\b`).test(text)) return false;
    const next = module[1] ?? name;
    return next === undefined || next === "*" || this.#mayHaveName(sibling, next);
  }
}

function packageOf({ path, folders }: Module): readonly string[] {
  return folders.length > 0 ? path : path.slice(0, -1);
}

/** None where the dots lead out of the top-level package. */
function absolutePath({ level, module }: Pick<Import, "level" | "module">, inPackage: readonly string[]) {
  if (level === 0) return module;
  return level > inPackage.length ? undefined : [...inPackage.slice(0, inPackage.length - level + 1), ...module];
}
