// The top-level modules that a node needs at start.
import { registersModules } from "../../code/python/start/hints";
import type { Span } from "../../source/file";
import type { Flow, LocalProgram } from "../model";
import type { PythonNode } from "../start/python-nodes";
import { entryModuleOf } from "./installed-code";
import type { Interpreter } from "./interpreter";

export interface NeededModule {
  /** Its first import. None where dora or a launcher imports it. */
  at: Span | undefined;
  /** The dotted names under it that are imported, each with its first import. */
  readonly inner: Map<string, Span | undefined>;
  /** What may make it importable while the node starts, as a message names it. */
  readonly mayComeFrom: string | undefined;
}

/** Libraries whose import, or first call, lets Python find modules that are not on its search path. */
const ADDS_MODULES = new Set([
  ...["isaaclab", "isaacsim", "omni", "bpy", "FreeCAD", "roslib"],
  ...["autoroot", "autorootcwd", "pyrootutils", "rootutils"],
  ...["import_ipynb", "pyximport", "cppimport", "maturin_import_hook"],
  ...["clr", "jpype", "setuptools"],
]);

export function neededModulesOf(
  program: LocalProgram,
  interpreter: Interpreter,
  code: PythonNode | undefined,
  flow: Flow,
): Map<string, NeededModule> {
  const needed = new Map<string, NeededModule>();
  let library: string | undefined;
  const add = (dotted: string, at?: Span, edited?: string): void => {
    const [name = ""] = dotted.split(".", 1);
    const mayComeFrom = edited ?? (name === "dora" ? undefined : library);
    const module = needed.get(name) ?? { at, inner: new Map(), mayComeFrom };
    needed.set(name, module);
    module.at ??= at;
    const isSure = module.mayComeFrom || !(edited ?? library);
    if (dotted !== name && isSure && !module.inner.get(dotted)) module.inner.set(dotted, at);
    if (ADDS_MODULES.has(name)) library ??= `\`${name}\``;
  };
  if (program.part.runs === "python") add("dora");
  const entry = entryModuleOf(program, interpreter, flow);
  if (entry) add(entry);
  const editsModules = code?.startup.files.some(registersModules) ? "the node's change to `sys.modules`" : undefined;
  for (const { name, member, at, isAfterPathEdit } of code?.startup.imports ?? []) {
    // Every module has names such as `__path__`, a namespace package too.
    const dotted = member && /^(?!__)\w+$/.test(member) ? `${name}.${member}` : name;
    add(dotted, at, isAfterPathEdit ? "the node's change to `sys.path`" : editsModules);
  }
  return needed;
}
