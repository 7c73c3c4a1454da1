// Follows Python imports. It looks at the raw text, since an import too many does no harm and a missed one does.
import { basename, dirname, join, sep } from "node:path";
import { withoutComments } from "../../code/tokens";
import type { SourceFile } from "../../source/file";
import { memoize } from "../../source/memo";
import { folderOfCopy } from "../code-start";
import { foldersUpFrom, markedProjectOf } from "../folders";
import { isPythonProject } from "../pyproject/layout";
import type { Collector } from "./collector";
import { isListed, moduleFormIn } from "./python-modules";

interface Import {
  readonly level: number;
  readonly path: readonly string[];
  /** What follows `from ... import`. Each may be a module too. */
  readonly names: readonly string[];
}

const BLANK = String.raw`(?:[ \t\f]|\\\r?\n)`;
const NAME = String.raw`[\w.\u0080-\uffff]`;
const IMPORT = new RegExp(
  String.raw`import\b(?<=(?:^|[;:])[ \t\f]*(?:lazy[ \t]+)?(?:from\b${BLANK}*([. ]*${NAME}*)${BLANK}*)?import)${BLANK}*(\((?:[^)#]|#.*){0,20000}|(?:[^\r\n;#\\]|\\\r?\n){0,5000})`,
  "gm",
);
const BY_NAME = /(?:import_module|__import__|run_module)\(\s*["']([\w.]+)["']\s*[,)]/g;
const PATH_CHANGE = /sys\.path(?:\.(?:insert|append|extend)\(| \+?= |\[)|addsitedir\(/;

function importOf(module: string, names: readonly string[] = []): Import {
  const written = module.replaceAll(" ", "");
  const path = written.replace(/^\.+/, "");
  return { level: written.length - path.length, path: path.split(".").filter(Boolean), names };
}

const importsIn = memoize(({ text }: SourceFile) => {
  const imports: Import[] = [];
  for (const [, from, list = ""] of text.matchAll(IMPORT)) {
    const items = list.replace(/#.*|[(\\]/g, "").split(",");
    const names = items.map((item) => item.trim().split(/\s/, 1)[0] ?? "").filter(Boolean);
    imports.push(...(from ? [importOf(from, names)] : names.map((name) => importOf(name))));
  }
  const isUnusual = /importlib|__import__|runpy|exec\(|pkgutil|sys\.path|addsitedir/.test(text);
  const code = isUnusual ? withoutComments(text, "python") : "";
  for (const [, name = ""] of code.matchAll(BY_NAME)) imports.push(importOf(name));
  const changesPath = PATH_CHANGE.test(code);
  const pathLines = changesPath ? (code.match(/^.*(?:path|__file__).*/gim) ?? []) : [];
  // The folders that it may put on `sys.path`, as far as strings name them.
  const addedFolders = changesPath ? ["", ...new Set(pathLines.slice(0, 20).flatMap(foldersNamedIn))] : [];
  return { imports, addedFolders };
});

function foldersNamedIn(line: string): string[] {
  const pieces = line.match(/(?<=["'])[\w./-]+(?=["'])/g)?.slice(0, 8) ?? [];
  return pieces.length > 0 ? [join(".", ...pieces), ...pieces.map((piece) => join(".", piece))] : [];
}

export class PythonImports {
  readonly #folders: Set<string>;
  /** The imports that no folder has, in case a later file adds the one that does. */
  readonly #waiting: Import[] = [];
  #above: string[] | undefined;

  constructor(readonly collector: Collector) {
    this.#folders = new Set(collector.start.importFolders);
  }

  follow(): void {
    for (const file of this.collector.starts) this.#addPackagesAbove(file);
    for (const file of this.collector.found) this.#followFile(file);
  }

  /** To run `a/b/c.py` as a module, Python first runs each `__init__.py` above it. */
  #addPackagesAbove(file: SourceFile): void {
    for (const folder of foldersUpFrom(dirname(file.path))) {
      if (!this.collector.isFile(`${folder}${sep}__init__.py`)) return;
      this.#module(folder);
    }
  }

  #followFile(file: SourceFile): void {
    const { imports, addedFolders } = importsIn(file);
    if (!this.collector.starts.includes(file)) this.collector.libraries.add(file);
    if (addedFolders.length > 0) this.#extendPath(file, addedFolders);
    for (const each of imports) {
      if (each.level === 0) this.#absolute(each);
      else {
        const base = join(dirname(file.path), "../".repeat(each.level - 1), ".");
        if (this.#module(base)) this.#descend(base, each.path, each.names);
      }
    }
  }

  #extendPath(file: SourceFile, added: readonly string[]): void {
    const { files, roots } = this.collector;
    const own = dirname(file.path);
    for (const above of foldersUpFrom(own, markedProjectOf(own, files) ?? dirname(dirname(own)))) {
      for (const name of added) if (files.kind(join(above, name)) === "folder") this.#folders.add(join(above, name));
    }
    const waiting = this.#waiting.splice(0);
    for (const { path } of waiting) roots.delete(path[0] ?? "");
    for (const each of waiting) this.#absolute(each);
  }

  #absolute(each: Import): void {
    const [first, ...rest] = each.path;
    // A folder of graphs is often called `dora`.
    if (first === undefined || first === "dora") return;
    const stems = this.collector.roots.get(first) ?? this.#findRoot(first);
    if (stems.every((stem) => !this.collector.modules.get(stem))) this.#waiting.push(each);
    for (const stem of stems) this.#descend(stem, rest, each.names);
  }

  /** The first module of that name wins. Folders without `__init__.py` join into one package. */
  #findRoot(name: string): readonly string[] {
    const stems: string[] = [];
    const copy = folderOfCopy(name, this.collector.start);
    for (const folder of copy ? [copy] : this.#folders) {
      const stem = folder + sep + name;
      if (!this.#module(stem)) continue;
      stems.push(stem);
      if (this.collector.modules.get(stem)) break;
    }
    const nearby = stems.some((stem) => this.collector.modules.get(stem)) ? undefined : this.#packageNearby(name);
    if (nearby && this.#module(nearby)) stems.unshift(nearby);
    this.collector.roots.set(name, stems);
    return stems;
  }

  #descend(root: string, path: readonly string[], names: readonly string[]): void {
    const { files, modules } = this.collector;
    let stem = root;
    for (const name of path) {
      stem += sep + name;
      if (!this.#module(stem)) return;
    }
    const file = modules.get(stem);
    if (file && basename(file.path) !== "__init__.py") return;
    // A star brings in the modules that `__all__` lists.
    const listed = (): string[] =>
      files.list(stem).flatMap((entry) => {
        const name = basename(entry, ".py");
        return file?.text.includes(`"${name}"`) || file?.text.includes(`'${name}'`) ? [name] : [];
      });
    for (const name of names.includes("*") ? listed() : names) this.#module(stem + sep + name);
  }

  /** A package that the user installs by hand often lies in a folder above the node, or in a project there. */
  #packageNearby(name: string): string | undefined {
    const { start, files } = this.collector;
    const own = dirname(start.files[0] ?? sep);
    this.#above ??= foldersUpFrom(own, markedProjectOf(own, files) ?? own);
    for (const folder of this.#above) {
      for (const project of new Set([name, name.replaceAll("_", "-")])) {
        if (!isListed(folder, project, files)) continue;
        const homes = [folder, join(folder, project)].filter((each) => isPythonProject(each, files));
        const stems = homes.flatMap((home) => [join(home, name), join(home, "src", name)]);
        const stem = stems.find((each) => this.collector.isFile(join(each, "__init__.py")));
        if (stem) return stem;
      }
    }
    return undefined;
  }

  /** Adds the module at this path, and says whether there is one. */
  #module(stem: string): boolean {
    const { collector } = this;
    if (collector.modules.has(stem)) return true;
    const cut = stem.lastIndexOf(sep);
    const form = moduleFormIn(stem.slice(0, cut) || sep, stem.slice(cut + 1), collector.files);
    const path = form === "package" ? `${stem}${sep}__init__.py` : `${stem}.py`;
    if (form) collector.modules.set(stem, form === "bare" ? undefined : collector.add(path));
    return form !== undefined;
  }
}
