import type { Manifest } from "../../registry/manifest";
import { unknownSchemas } from "../../registry/vocabulary";
import { type DataflowRule, onNode, vettedNodes } from "../../rule";

export const schemaUnknown: DataflowRule = {
  code: "SCHEMA_UNKNOWN",
  severity: "error",
  needs: "manifests",
  summary: "A manifest names a schema outside the vocabulary",
  why: "The vocabulary is closed, so that two ports with one schema name carry the same data. An unknown name promises nothing.",
  remedy: "Correct the name in the manifest, or add it to `registry/schema/schemas.toml`.",
  examples: { bad: "nodes:\n  - id: odd-schema\n", good: "nodes:\n  - id: sound-node\n", setup: { project: "flawed" } },
  *check(flow, { vocabulary }) {
    const seen = new Set<Manifest>();
    for (const node of vettedNodes(flow)) {
      if (!vocabulary || seen.has(node.manifest)) continue;
      seen.add(node.manifest);
      for (const { at, detail, hint } of unknownSchemas(node.manifest, vocabulary)) {
        yield {
          ...onNode(node),
          detail,
          hint,
          related: [{ message: "named here", at }],
        };
      }
    }
  },
};
