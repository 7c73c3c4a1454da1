import { groupBy } from "../../../graph/digraph";
import { unknownSchemas } from "../../registry/vocabulary";
import { type DataflowRule, onNode, vettedNodes } from "../../rule";
import { examplesIn } from "../../rule-examples";

export const schemaUnknown: DataflowRule = {
  code: "SCHEMA_UNKNOWN",
  severity: "error",
  needs: "manifests",
  summary: "A manifest names a schema outside the vocabulary",
  why: "The vocabulary is closed, so that two ports with one schema name carry the same data. An unknown name promises nothing.",
  remedy: "Correct the name in the manifest, or add it to `registry/schema/schemas.toml`.",
  examples: examplesIn("flawed", "nodes:\n  - id: sound-node\n", "sound-node", "odd-schema"),
  *check(flow) {
    const vocabulary = flow.setting.registry?.vocabulary;
    for (const [manifest, [node]] of groupBy(vettedNodes(flow), (each) => each.manifest)) {
      for (const { at, detail, hint } of vocabulary ? unknownSchemas(manifest, vocabulary) : [])
        yield { ...onNode(node), detail, hint, related: [{ message: "named here", at }] };
    }
  },
};
