// Replaces each module node by the nodes of its file, as dora does before it launches anything.
import { nearNames } from "../../findings/near-names";
import { respellings } from "../../findings/respelling";
import { names, quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import { Unreadable } from "../../source/file";
import { entriesOf, field, repeatedEntries, type Scalar, scalarField, type Tree } from "../../source/tree";
import { type EnvLayer, readEnv } from "./env";
import type { ModuleFile, ModuleFiles } from "./module-file";
import { type ModuleUse, refuse, type Site } from "./notes";
import type { WrittenInput, WrittenNode } from "./written-node";

const MAX_MODULE_DEPTH = 8;
/** Nodes and ports that modules may add to one graph. */
const MAX_MODULE_PIECES = 50_000;

/** The dataflow file, or one use of a module in it. */
export interface Scope {
  readonly use: ModuleUse | undefined;
  readonly outer: Scope | undefined;
  readonly module: ModuleFile | undefined;
  readonly folder: string;
  /** Goes before the id of each node in it. */
  readonly prefix: string;
  readonly siblings: ReadonlySet<string>;
  readonly bindings: ReadonlyMap<string, WrittenInput>;
  /** What the nodes in it inherit, highest precedence first. */
  readonly params: readonly EnvLayer[];
  readonly env: readonly EnvLayer[];
  readonly deploy: Tree | undefined;
  readonly builds: readonly Scalar[];
}

export interface Placed {
  readonly id: string;
  readonly written: WrittenNode;
  readonly scope: Scope;
}

export interface Expansion {
  readonly nodes: readonly Placed[];
  /** The module nodes, which expansion removes. */
  readonly uses: readonly Placed[];
  /** For each module node's id, where its outputs come from. Nothing when its file could not be used. */
  readonly modules: ReadonlyMap<string, ModuleOutputs | undefined>;
}

/** An output that is declared but not produced maps to nothing. */
export type ModuleOutputs = ReadonlyMap<string, { readonly node: string; readonly address: string } | undefined>;

function checkUse({ id, written }: Placed, module: ModuleFile, site: Site): void {
  const bound = new Set(written.inputs.map((input) => input.key.text));
  for (const { key } of written.inputs) {
    if (module.inputs.has(key.text)) continue;
    const hint = `Its inputs are ${names(module.inputs.keys())}: use one, or add this one to the module's header.`;
    refuse(site, key, `the module has no input ${quoted(key.text)}`, hint, {
      remedies: () => respellings(key, nearNames(key.text, module.inputs)),
    });
  }
  for (const [port, at] of module.required) {
    if (bound.has(port)) continue;
    const hint = `Add ${quoted(port)} to its \`inputs\`, or move it to the module's \`inputs_optional\`.`;
    refuse(site, written.at, `${quoted(id)} does not bind its module's input ${quoted(port)}`, hint, {
      related: [{ message: "required here", at }],
    });
  }
  const params = entriesOf(field(written.tree, "params"));
  const entries = params.map(({ key }) => ({ key: { ...key, text: key.text.toUpperCase() }, value: key }));
  for (const [earlier, later] of repeatedEntries({ entries })) {
    if ((earlier.value as Scalar).text === (later.value as Scalar).text) continue;
    refuse(site, later.key, `two parameters both become ${quoted(`PARAM_${later.key.text}`)}`, "Rename one of them.");
  }
}

function innerScope({ id, written, scope }: Placed, module: ModuleFile, use: ModuleUse, { dora }: Site): Scope {
  return {
    use,
    module,
    outer: scope,
    folder: module.folder,
    prefix: `${id}.`,
    siblings: new Set(module.nodes.map((node) => node.id)),
    bindings: new Map(written.inputs.map((input) => [input.key.text, input])),
    params: [readEnv(field(written.tree, "params"), dora, (key) => `PARAM_${key.toUpperCase()}`), ...scope.params],
    env: [...written.env, ...scope.env],
    deploy: written.deploy ?? scope.deploy,
    builds: [...scope.builds, scalarField(written.tree, "build") ?? [], module.build ?? []].flat(),
  };
}

class Expander implements Expansion {
  readonly nodes: Placed[] = [];
  readonly uses: Placed[] = [];
  readonly modules = new Map<string, ModuleOutputs | undefined>();
  #pieces = 0;

  constructor(
    readonly files: ModuleFiles,
    readonly site: Site,
  ) {}

  /** The depth limit bounds this recursion. */
  place(nodes: readonly WrittenNode[], scope: Scope, chain: readonly ModuleFile[]): void {
    for (const written of nodes) {
      const placed = { id: scope.prefix + written.id, written, scope };
      if (scope.use) this.#spend(written, scope.use);
      const reference = scalarField(written.tree, "module");
      (reference ? this.uses : this.nodes).push(placed);
      if (reference) this.modules.set(placed.id, this.#expand(placed, reference, chain));
    }
  }

  #spend({ inputs, outputs, parts, tree }: WrittenNode, use: ModuleUse): void {
    // Long text costs too: each use may repeat it in a finding.
    this.#pieces +=
      parts.length + inputs.length + outputs.size + Math.floor((tree.end - tree.start + use.id.length) / 1000);
    if (this.#pieces <= MAX_MODULE_PIECES) return;
    const detail = `modules expand past the limit of ${MAX_MODULE_PIECES} nodes and ports`;
    throw new Unreadable(use.at, detail, "Use fewer modules inside modules, or split the dataflow.");
  }

  #expand(placed: Placed, reference: Scalar, chain: readonly ModuleFile[]): ModuleOutputs | undefined {
    const { id, written, scope } = placed;
    const site = { ...this.site, subject: { node: id }, within: scope.use };
    const use = { id, at: written.at, outer: scope.use };
    const module = this.files.open(reference, scope.folder, use, site);
    if (!module) return undefined;
    if (chain.includes(module)) {
      const hint = "Break the cycle: move what the modules share into one that uses neither.";
      refuse(site, reference, `modules form a cycle: ${quoted(reference.text)} ends up using itself`, hint);
      return undefined;
    }
    if (chain.length >= MAX_MODULE_DEPTH) {
      const detail = `modules are nested deeper than dora's limit of ${MAX_MODULE_DEPTH}`;
      refuse(site, reference, detail, "Write this module's nodes into the file that uses it.");
      return undefined;
    }
    this.#pieces += module.inputs.size + module.outputs.size;
    this.#spend(written, use);
    checkUse(placed, module, site);
    const inner = innerScope(placed, module, use, site);
    this.place(module.nodes, inner, [...chain, module]);
    return this.#outputsOf(module, inner, { ...site, within: use });
  }

  #outputsOf(module: ModuleFile, { prefix }: Scope, site: Site): ModuleOutputs {
    const produced = module.nodes.flatMap(({ id, outputs }) => {
      const nested = this.modules.get(prefix + id);
      if (nested) return Array.from(nested, ([name, origin]) => ({ name, origin }));
      return Array.from(outputs.values(), ({ name, address }) => ({ name, origin: { node: prefix + id, address } }));
    });
    const byName = groupBy(produced, (output) => output.name);
    return new Map(
      Array.from(module.outputs, ([name, at]) => {
        const origins = byName.get(name) ?? [];
        if (origins.length !== 1) {
          const detail = `${origins.length === 0 ? "no node" : "more than one node"} of the module produces ${quoted(name)}`;
          refuse(site, at, detail, `List ${quoted(name)} in the \`outputs\` of exactly one of its nodes.`, {
            remedies: () => respellings(at, nearNames(name, byName)),
          });
        }
        return [name, origins[0]?.origin];
      }),
    );
  }
}

/** Throws an `Unreadable` when the graph grows past a limit. */
export function expand(
  nodes: readonly WrittenNode[],
  { env, deploy }: { env: EnvLayer; deploy: Tree | undefined },
  files: ModuleFiles,
  site: Site,
): Expansion {
  const scope: Scope = {
    use: undefined,
    outer: undefined,
    module: undefined,
    folder: files.projectFolder,
    prefix: "",
    siblings: new Set(nodes.map((node) => node.id)),
    bindings: new Map(),
    params: [],
    env: [env],
    deploy,
    builds: [],
  };
  const expander = new Expander(files, site);
  expander.place(nodes, scope, []);
  return expander;
}
