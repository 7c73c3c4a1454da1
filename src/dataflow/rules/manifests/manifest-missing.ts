import { examplePair } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import type { Flow, FlowNode } from "../../model";
import type { Manifest } from "../../registry/manifest";
import { hasOwnProgram } from "../../remedies/own-program";
import { intendedIds, manifestsByPorts, renaming, switchToManifest } from "../../remedies/rename";
import { type DataflowRule, onNode } from "../../rule";
import { CAMERA } from "../../rule-examples";

function hintFor(node: FlowNode, fitting: readonly Manifest[], flow: Flow): string {
  const register = "register this one in `registry/manifests/<id>.yaml`";
  const [first] = fitting;
  if (!first)
    return `Find a vetted node with ${flow.setting.commands.searchRegistry({ provides: "CAPABILITY" })}, or ${register}.`;
  const ids = names(fitting.map(({ id }) => id));
  // An agent follows the first advice, and must not drop the program that the graph is about.
  return hasOwnProgram(node, first, flow)
    ? `To keep the node's own program, ${register}. Its ports also fit ${ids}, whose code would then run in its place.`
    : `Its ports fit ${ids}: use the id and the source of the one that you mean, or ${register}.`;
}

export const manifestMissing: DataflowRule = {
  code: "MANIFEST_MISSING",
  severity: "error",
  needs: "manifests",
  summary: "A node's id is not in the registry",
  why: "The manifest says what a node runs, reads and may do. Without one, nothing about the node has been vetted.",
  remedy: ({ searchRegistry }) =>
    `Use a manifest's id, or \`<id>-a<N>\` for a further copy. Find one by capability with ${searchRegistry()}.`,
  examples: examplePair(CAMERA, "id: camera", "id: camrea"),
  *check(flow) {
    for (const node of flow.nodes) {
      if (node.manifest || !node.written.idScalar) continue;
      const { fitting, isOnlyFit } = manifestsByPorts(node, flow);
      yield {
        ...onNode(node),
        detail: `the registry has no manifest for ${quoted(node.id)}`,
        hint: hintFor(node, fitting, flow),
        near: () => intendedIds(node, flow),
        remedies: () => [
          ...intendedIds(node, flow).map((id) => renaming(node, id, flow)),
          ...fitting.map((manifest) => switchToManifest(node, manifest, isOnlyFit, flow)),
        ],
      };
    }
  },
};
