import { dirname, isAbsolute } from "node:path";
import { quoted } from "../../findings/wording";
import { Unreadable } from "../../source/file";
import { type Files, isInside, under } from "../../source/files";
import { field, type Scalar, scalarField, scalarsOf } from "../../source/tree";
import { readDocument } from "./document";
import { moduleFile } from "./fields";
import { type ModuleUse, refuse, type Site } from "./notes";
import type { WrittenNode } from "./written-node";

const MAX_MODULE_SIZE = 2 ** 20;

export interface ModuleFile {
  readonly folder: string;
  readonly required: ReadonlyMap<string, Scalar>;
  /** Required and optional. */
  readonly inputs: ReadonlyMap<string, Scalar>;
  readonly outputs: ReadonlyMap<string, Scalar>;
  readonly nodes: readonly WrittenNode[];
  readonly build: Scalar | undefined;
}

/** Reads each module file once, however often it is used, so that its own faults are reported once. */
export class ModuleFiles {
  /** The characters that were parsed. */
  size = 0;
  readonly #byPath = new Map<string, ModuleFile | undefined>();

  constructor(
    readonly files: Files,
    readonly projectFolder: string,
  ) {}

  open(reference: Scalar, folder: string, use: ModuleUse, site: Site): ModuleFile | undefined {
    const name = quoted(reference.text);
    const path = this.files.realPath(under(folder, reference.text));
    if (isAbsolute(reference.text)) {
      refuse(site, reference, `the module path ${name} is absolute`, "Write it relative to the file that names it.");
    } else if (!path || this.files.kind(path) !== "file") {
      refuse(site, reference, `there is no module file ${name}`, "Write its path relative to the file that names it.");
    } else if (!isInside(this.projectFolder, path)) {
      const hint = "Move the module into the dataflow's folder, or below it. A link to the outside does not count.";
      refuse(site, reference, `the module ${name} lies outside the dataflow's folder`, hint);
    } else {
      if (!this.#byPath.has(path)) this.#byPath.set(path, this.#read(path, { ...site, within: use }));
      return this.#byPath.get(path);
    }
    return undefined;
  }

  #read(path: string, site: Site): ModuleFile | undefined {
    const file = this.files.read(path, { maxSize: MAX_MODULE_SIZE });
    const document = file instanceof Unreadable ? file : readDocument(file, moduleFile, "a module file", site);
    if (document instanceof Unreadable) {
      refuse(site, document.at, document.detail, document.hint);
      return undefined;
    }
    const { tree, nodes, size } = document;
    this.size += size;
    const ports = (list: string) => new Map(scalarsOf(field(field(tree, "module"), list)).map((at) => [at.text, at]));
    const [required, optional] = [ports("inputs"), ports("inputs_optional")];
    for (const [port, at] of optional) {
      if (required.has(port))
        refuse(site, at, `${quoted(port)} is both required and optional`, "List it in one of the two.");
    }
    return {
      folder: dirname(path),
      required,
      inputs: new Map([...required, ...optional]),
      outputs: ports("outputs"),
      nodes,
      build: scalarField(tree, "build"),
    };
  }
}
