import { examplePair } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { adoption, intendedIds, manifestsByPorts, renaming } from "../../remedies/rename";
import { type DataflowRule, onNode } from "../../rule";
import { CAMERA } from "../../rule-examples";

export const manifestMissing: DataflowRule = {
  code: "MANIFEST_MISSING",
  severity: "error",
  needs: "manifests",
  summary: "A node's id is not in the registry",
  why: "The manifest says what a node runs, reads and may do. Without one, nothing about the node has been vetted.",
  remedy: ({ searchRegistry }) =>
    `Use a manifest's id, or \`<id>-a<N>\` for a further copy. Find one by capability with ${searchRegistry()}.`,
  examples: examplePair(CAMERA, "id: camera", "id: camrea"),
  *check(flow, registry) {
    for (const node of flow.nodes) {
      if (node.manifest || !node.written.idScalar) continue;
      const { fitting, isOnlyFit } = manifestsByPorts(node, registry, flow);
      const find =
        fitting.length > 0
          ? `Its ports fit ${names(fitting.map(({ id }) => id))}: use the id and the source of the one that you mean`
          : `Find a vetted node with ${flow.setting.commands.searchRegistry({ provides: "CAPABILITY" })}`;
      yield {
        ...onNode(node),
        detail: `the registry has no manifest for ${quoted(node.id)}`,
        hint: `${find}, or register this one in \`registry/manifests/<id>.yaml\`.`,
        near: () => intendedIds(node, registry, flow),
        remedies: () => [
          ...intendedIds(node, registry, flow).map((id) => renaming(node, id, flow)),
          ...fitting.map((manifest) => adoption(node, manifest, isOnlyFit, flow)),
        ],
      };
    }
  },
};
