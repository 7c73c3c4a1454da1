import { examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { sourceText } from "../../model";
import { leaksOracle } from "../../privileges";
import { otherSources } from "../../remedies/feeds";
import { type DataflowRule, onEdge } from "../../rule";
import { simulation } from "../../rule-examples";

const EXAMPLE = `${simulation({ outputs: "oracle_state, " })}  - id: verifier-grasp
    inputs:
      oracle_state: table-sim/oracle_state
`;

export const oracleLeak: DataflowRule = {
  code: "ORACLE_LEAK",
  severity: "error",
  needs: "manifests",
  summary: "A node that is not a verifier reads the simulator's ground truth",
  why:
    "A policy that sees `oracle_state` solves the task with knowledge that no robot has, so its result is false. " +
    "The logs of a bridge or a verifier can carry the same knowledge.",
  remedy:
    "Feed the node from sensors or estimates. Filter `dora/logs` to a node that is neither a bridge nor a verifier.",
  examples: examplePair(
    EXAMPLE,
    "verifier-grasp\n    inputs:\n      oracle_state",
    "recorder\n    inputs:\n      snapshot",
  ),
  *check(flow) {
    const anyPrivileged = flow.nodes.find((node) => node.isBridge || node.isVerifier);
    for (const edge of flow.edges) {
      const { to, source } = edge;
      if (to.isVerifier) continue;
      const logged = source.kind === "logs" && (source.node === undefined ? anyPrivileged : flow.byId.get(source.node));
      if (logged && (logged.isBridge || logged.isVerifier)) {
        yield {
          ...onEdge(edge),
          detail: `${quoted(to.id)} is not a verifier, but reads the logs of ${quoted(logged.id)}, which knows the oracle's state`,
          hint: "Read the logs of one node that is neither a bridge nor a verifier: `dora/logs/LEVEL/NODE`.",
        };
      } else if (source.kind !== "logs" && leaksOracle(to, edge.outputName, flow)) {
        yield {
          ...onEdge(edge),
          detail: `${quoted(to.id)} reads ${quoted(sourceText(edge))}, which only a verifier with a manifest may see`,
          hint: `Feed ${quoted(to.id)} from a sensor or an estimate, not from ${quoted(edge.outputName)}.`,
          remedies: () => otherSources(edge, flow),
        };
      }
    }
  },
};
