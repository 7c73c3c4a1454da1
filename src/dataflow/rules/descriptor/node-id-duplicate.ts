import { quoted } from "../../../findings/wording";
import { type DataflowRule, onNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

export const nodeIdDuplicate: DataflowRule = {
  code: "NODE_ID_DUPLICATE",
  severity: "error",
  summary: "Two nodes have the same id",
  why: "Sources find a node by its id. dora 1.x refuses a repeated id, and from 0.3.10 to 0.5.0 it drops the earlier node in silence.",
  remedy: "Remove one of the two, or give it an id of its own. With a registry, a second copy is `<id>-a1`.",
  examples: examplesIn("plain", PLAIN, "id: viewer", "id: camera"),
  *check({ nodes, byId }) {
    for (const node of nodes) {
      const first = byId.get(node.id);
      if (!first || first === node) continue;
      const copy = node.manifest
        ? `a fleet stamp that no other has, as in ${quoted(`${node.manifest.id}-a<N>`)}`
        : "an id of its own";
      yield {
        ...onNode(node),
        detail: `the id ${quoted(node.id)} is used twice`,
        hint: `Merge the two nodes, or give this one ${copy}.`,
        related: [{ message: "first used here", at: first.written.at }],
      };
    }
  },
};
