import { examplePair } from "../../../findings/rule";
import { names } from "../../../findings/wording";
import { cycles } from "../../../graph/digraph";
import { forwardEdges } from "../../lockstep/participants";
import { edgeName } from "../../model";
import { type DataflowRule, onEdge } from "../../rule";
import { simulation } from "../../rule-examples";

const EXAMPLE = `${simulation({ outputs: "joint_state, " })}  - id: arm-planner
    inputs:
      joint_state: table-sim/joint_state
    outputs: [joint_cmd]
  - id: budget-guard
    inputs:
      joint_cmd: arm-planner/joint_cmd
    outputs: [joint_cmd_safe]
  - id: arm-driver
    inputs:
      joint_cmd: budget-guard/joint_cmd_safe
    outputs: [joint_state]
`;

export const clockCycle: DataflowRule = {
  code: "CLOCK_CYCLE",
  severity: "error",
  needs: "a bridge",
  summary: "Edges that deliver within one turn form a cycle",
  why: "Each node on the cycle waits for the one before it to finish the same turn, so none can start.",
  remedy: "Close the loop through the bridge, or through an input that its manifest declares `turn_edge: episodic`.",
  examples: examplePair(EXAMPLE, "table-sim/joint_state", "arm-driver/joint_state"),
  *check(flow) {
    const nodes = flow.nodes.filter((node) => node.manifest && !node.isBridge && !node.isBarrier);
    for (const { members, cycle } of cycles(nodes, forwardEdges(flow, new Set(nodes)))) {
      const closing = cycle.at(-1) ?? cycle[0];
      const ids = members.map((node) => node.id);
      const others =
        members.length > cycle.length ? `; all the nodes that wait are ${names(ids, "and", Infinity)}` : "";
      yield {
        ...onEdge(closing),
        anchor: closing.to.written.at,
        detail: `these nodes wait for each other within one turn: ${[closing.to.id, ...cycle.map(({ to }) => to.id)].join(" -> ")}${others}`,
        hint: "Feed one of these inputs from outside the cycle, or use an input that its manifest declares `turn_edge: episodic`.",
        related: cycle
          .slice(0, -1)
          .slice(0, 8)
          .map(({ input }) => ({ message: "part of the cycle", at: input.source ?? input.key })),
        details: { path: cycle.map(edgeName), members: ids },
      };
    }
  },
};
