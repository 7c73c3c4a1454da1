import { examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { scalarField } from "../../../source/tree";
import { PRINTING_FIELDS } from "../../dora/written-node";
import { schemaOn, sourceText } from "../../model";
import { type DataflowRule, inNode, onEdge } from "../../rule";

const EXAMPLE = `nodes:
  - id: verifier-grasp
    outputs: [verdict, snapshot]
  - id: recorder
    inputs:
      verdict: verifier-grasp/verdict
`;

export const oracleRelay: DataflowRule = {
  code: "ORACLE_RELAY",
  severity: "warning",
  needs: "manifests",
  summary: "Ground truth may reach a node through a verifier or through printed text",
  why: "A verifier's output with the oracle's schema may be the oracle's state itself, and so may whatever a bridge or a verifier prints.",
  remedy: "Read only the verdict, and keep the stdout and logs of bridges and verifiers out of the graph.",
  examples: examplePair(EXAMPLE, "verdict: verifier-grasp/verdict", "snapshot: verifier-grasp/snapshot"),
  *check({ edges, nodes, policy, manifests }) {
    const schemas = new Set(
      [...manifests.values()].flatMap(({ outputs }) => outputs.get(policy.oracle_output)?.schema ?? []),
    );
    for (const edge of edges) {
      if (!edge.from?.isVerifier || edge.to.isVerifier || !schemas.has(schemaOn(edge) ?? "")) continue;
      yield {
        ...onEdge(edge),
        detail: `${quoted(sourceText(edge))} has the oracle's schema, and ${quoted(edge.to.id)} is not a verifier`,
        hint: "Read the verifier's verdict, not its view of the world.",
      };
    }
    for (const node of nodes.filter((each) => each.isBridge || each.isVerifier)) {
      for (const key of PRINTING_FIELDS) {
        for (const at of node.written.parts.flatMap(({ tree }) => scalarField(tree, key) ?? [])) {
          const detail = `${quoted(node.id)} knows the oracle's state, and ${quoted(key)} makes what it prints an output`;
          yield { ...inNode(node, at), detail, hint: `Remove ${quoted(key)}, and read its log file after the run.` };
        }
      }
    }
  },
};
