import { nearNames } from "../../findings/near-names";
import type { Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import { derived, type Flow, type FlowNode } from "../model";
import { manifestsRunBy } from "../programs";
import { fleetStampOf, manifestFor, type Registry } from "../registry/registry";
import { renameNode } from "./wiring";

/** The edges that name a node which the graph does not have, by that name. */
export const danglingEdgesOf = derived(({ edges }) =>
  groupBy(
    edges.filter(({ source, from }) => source.kind === "output" && !from),
    ({ source }) => (source.kind === "output" ? source.node : ""),
  ),
);

export function renaming(node: FlowNode, id: string, flow: Flow): Remedy {
  const readers = node.readers.length > 0 ? ", here and in its readers" : "";
  return {
    title: `change the id ${quoted(node.id)} to ${quoted(id)}${readers}`,
    edits: renameNode(node, id, flow),
    uncovers: true,
  };
}

/**
 * The ids that a node may have been meant to have. The code that it runs is the best witness. A name alone never
 * makes a verifier, because that would hand it the oracle.
 */
export function intendedIds(node: FlowNode, registry: Registry, flow: Flow): string[] {
  const stamp = fleetStampOf(node.id);
  const runs = manifestsRunBy(node, flow);
  const byName = nearNames(node.id.slice(0, node.id.length - stamp.length), registry.manifests).map((id) => id + stamp);
  const near = [...new Set([...nearNames(node.id, danglingEdgesOf(flow)), ...byName])];
  const fitting = near.filter((id) => {
    const manifest = manifestFor(id, registry);
    return (
      manifest && (runs.length > 0 ? runs.includes(manifest) : !manifest.id.startsWith(flow.policy.verifier_prefix))
    );
  });
  const ids = fitting.length > 0 ? fitting : runs.map((manifest) => manifest.id + stamp);
  return ids.filter((id) => !flow.byId.has(id));
}
