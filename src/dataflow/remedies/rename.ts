import { isAbsolute } from "node:path";
import { nearNames } from "../../findings/near-names";
import type { Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import { relativePath, withSlashes } from "../../source/files";
import { rewrite } from "../../source/restyle";
import { derived, type Flow, type FlowNode } from "../model";
import { fileRunBy, manifestsRunBy, vettedFileOf } from "../programs";
import { distributionOf, isVerifier, type Manifest } from "../registry/manifest";
import { fleetStampOf, manifestFor, withoutFleetStamp } from "../registry/registry";
import { fittingManifests } from "./alternatives";
import { MOST_CANDIDATES } from "./feeds";
import { hasOwnProgram } from "./own-program";
import { renameNode } from "./wiring";

/** The edges that name a node which the graph does not have, by that name. */
export const danglingEdgesOf = derived(({ edges }) =>
  groupBy(
    edges.filter(({ source, from }) => source.kind === "output" && !from),
    ({ source }) => (source.kind === "output" ? source.node : ""),
  ),
);

function runsSourceOf(manifest: Manifest, node: FlowNode, flow: Flow): boolean {
  const file = vettedFileOf(manifest, flow);
  return file !== undefined && file === fileRunBy(node, flow);
}

/** The `path` that runs a manifest's source, as `node` would write it. */
export function pathFor(manifest: Manifest, node: FlowNode, flow: Flow): string {
  const file = vettedFileOf(manifest, flow);
  if (!file) return distributionOf(manifest.source) ?? "";
  const isAbsoluteNow = isAbsolute(node.written.parts[0]?.program?.text ?? "");
  return isAbsoluteNow ? withSlashes(file) : relativePath(node.scope.folder, file);
}

export function renaming(node: FlowNode, id: string, flow: Flow): Remedy {
  const readers = node.readers.length > 0 ? ", here and in its readers" : "";
  const manifest = manifestFor(id, flow);
  const runsItsSource = manifest && runsSourceOf(manifest, node, flow);
  return {
    corrects: [node.id, id],
    evidence: runsItsSource ? "certain" : manifest ? "declared" : "spelling",
    title: `change the id ${quoted(node.id)} to ${quoted(id)}${readers}`,
    edits: renameNode(node, id, flow),
    uncovers: true,
  };
}

/**
 * The ids that a node may have been meant to have. The code that it runs is the best evidence. A name alone never
 * makes a verifier, because that would hand it the oracle.
 */
export function intendedIds(node: FlowNode, flow: Flow): string[] {
  const stamp = fleetStampOf(node.id);
  const runs = manifestsRunBy(node, flow);
  const byName = nearNames(withoutFleetStamp(node.id), flow.manifests).map((id) => id + stamp);
  const near = [...new Set([...nearNames(node.id, danglingEdgesOf(flow)), ...byName])];
  const fitting = near.filter((id) => {
    const manifest = manifestFor(id, flow);
    return manifest && (runs.length > 0 ? runsSourceOf(manifest, node, flow) : !isVerifier(manifest, flow.policy));
  });
  const ids =
    fitting.length > 0 || runs.length > MOST_CANDIDATES ? fitting : runs.map((manifest) => manifest.id + stamp);
  return ids.filter((id) => !flow.byId.has(id));
}

/** For a node with an invented id: the manifests that its ports fit. A verifier is never among them. */
export function manifestsByPorts(node: FlowNode, flow: Flow): { fitting: Manifest[]; isOnlyFit: boolean } {
  const { manifests, isComplete } = fittingManifests(node, flow);
  const free = manifests.filter(({ id }) => !flow.byId.has(id + fleetStampOf(node.id)));
  const fitting = free.length > MOST_CANDIDATES ? [] : free.filter((each) => !isVerifier(each, flow.policy));
  return { fitting, isOnlyFit: isComplete && manifests.length === 1 };
}

export function switchToManifest(node: FlowNode, manifest: Manifest, isOnlyFit: boolean, flow: Flow): Remedy {
  const id = manifest.id + fleetStampOf(node.id);
  const program = node.written.parts[0]?.program;
  return {
    title: `make ${quoted(node.id)} the vetted ${quoted(id)}, ${isOnlyFit ? "the one node that" : "which"} has its ports: change its id, path and readers`,
    label: `use ${quoted(id)}`,
    edits: [...renameNode(node, id, flow), ...(program ? [rewrite(program, pathFor(manifest, node, flow))] : [])],
    evidence: isOnlyFit && !fileRunBy(node, flow) && !hasOwnProgram(node, manifest, flow) ? "certain" : undefined,
    uncovers: true,
  };
}
