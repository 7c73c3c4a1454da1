// Follows an input through module bindings and module outputs to the source that dora connects it to.
import { nearNames } from "../../findings/near-names";
import { respellings } from "../../findings/respelling";
import { names, quoted } from "../../findings/wording";
import { field, type Scalar, type Tree } from "../../source/tree";
import type { Expansion, Placed, Scope } from "./expand";
import { refuse, type Site } from "./notes";
import { parseSource, type Source, versionedWordOf } from "./sources";
import type { WrittenInput } from "./written-node";

/** Starts a source that reads an input of the module around it. */
export const BINDING = "_mod/";

export interface Wire {
  readonly input: WrittenInput;
  readonly source: Source;
  /** Where the source is spelled out, which for `_mod/port` is on the node that uses the module. */
  readonly sourceAt: Scalar | undefined;
  readonly sourceScope: Scope;
  readonly queueSize: Tree | undefined;
  readonly queuePolicy: Tree | undefined;
}

const outermost = (scope: Scope): Scope => (scope.outer ? outermost(scope.outer) : scope);

function globalSource(text: string | undefined, scope: Scope, { modules }: Expansion, site: Site): Source {
  site.notes.need(versionedWordOf(text ?? "")?.versions);
  const source = text === undefined ? undefined : parseSource(text, site.dora);
  if (source?.kind !== "output") return source ?? { kind: "absent" };
  if (modules.size === 0) return source;
  const node = scope.siblings.has(source.node) ? scope.prefix + source.node : source.node;
  // A nested module node is gone before anyone outside its own module could read it.
  if (!modules.has(node) || !(scope.siblings.has(source.node) || outermost(scope).siblings.has(node)))
    return node === source.node ? source : { ...source, node };
  const outputs = modules.get(node);
  if (outputs && !outputs.has(source.address)) return { ...source, node };
  const origin = outputs?.get(source.address);
  return origin ? { kind: "output", ...origin } : { kind: "absent" };
}

function refuseUndeclared(source: Scalar, declared: ReadonlyMap<string, unknown>, site: Site): void {
  const port = source.text.slice(BINDING.length);
  const hint = `Add it to the module's header, or use a declared input: ${names(declared.keys(), "or")}.`;
  const near = () => nearNames(port, declared).map((name) => BINDING + name);
  refuse(site, source, `the module declares no input ${quoted(port)}`, hint, {
    remedies: () => respellings(source, near()),
  });
}

/** Gives nothing for an input that dora deletes, because it reads an optional port that is not bound. */
export function wireOf(input: WrittenInput, node: Placed, expansion: Expansion, site: Site): Wire | undefined {
  let sourceAt = input.source;
  let { scope } = node;
  let queueSize = field(input.value, "queue_size");
  let queuePolicy = field(input.value, "queue_policy");
  while (scope.module && scope.outer && sourceAt?.text.startsWith(BINDING)) {
    const port = sourceAt.text.slice(BINDING.length);
    const binding = scope.bindings.get(port);
    if (!scope.module.inputs.has(port) && sourceAt === input.source) {
      refuseUndeclared(sourceAt, scope.module.inputs, { ...site, subject: { node: node.id }, within: scope.use });
    } else if (!binding && scope.module.inputs.has(port) && !scope.module.required.has(port)) return undefined;
    queueSize ??= field(binding?.value, "queue_size");
    queuePolicy ??= field(binding?.value, "queue_policy");
    [sourceAt, scope] = [binding?.source, scope.outer];
  }
  const source = globalSource(sourceAt?.text, scope, expansion, site);
  if (!site.dora.has("queuePolicy")) queuePolicy = undefined;
  return { input, source, sourceAt, sourceScope: scope, queueSize, queuePolicy };
}

/** dora parses each binding, and wants each required one, whether or not a node of the module reads it. */
export function checkBindings(expansion: Expansion, read: ReadonlySet<Scalar | undefined>, site: Site): void {
  const requiredBy = new Map(
    expansion.nodes.flatMap(({ scope }) => (scope.use ? [[scope.use.id, scope.module?.required] as const] : [])),
  );
  for (const use of expansion.uses) {
    const here = { ...site, subject: { node: use.id }, within: use.scope.use };
    for (const input of use.written.inputs) {
      const { key, source } = input;
      const isDeleted = !wireOf(input, use, expansion, site);
      if (isDeleted && requiredBy.get(use.id)?.has(key.text)) {
        const hint = "Bind that one, or make this one optional.";
        refuse(here, key, `the required input ${quoted(key.text)} reads an optional one that is not bound`, hint);
      }
      if (!source || read.has(source)) continue;
      const parsed = parseSource(source.text, site.dora);
      if (parsed.kind === "malformed" || (parsed.kind === "output" && parsed.address === "")) {
        const hint = "Write it as `node/output`, or as one of dora's timers.";
        refuse(here, source, `${quoted(source.text)} is not a valid source`, hint);
      }
    }
  }
}
