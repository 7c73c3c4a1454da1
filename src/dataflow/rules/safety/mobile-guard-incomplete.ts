import { asCertain, examplePair, type Remedy } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { spellTimer } from "../../dora/sources";
import { embodimentOf } from "../../embodiment";
import type { Edge, Flow } from "../../model";
import { dropIndex, indexedInsteadOf } from "../../remedies/ports";
import { addInput, connectInput, rewire, rewriteSource } from "../../remedies/wiring";
import { type DataflowRule, onNode, type VettedNode, vettedNodes } from "../../rule";
import { simulation } from "../../rule-examples";

const EXAMPLE = `${simulation({ outputs: "base_pose, " })}  - id: budget-guard
    inputs:
      base_pose: table-sim/base_pose
      tick: dora/timer/millis/1000
`;

const inputOf = (node: VettedNode, port: string): Edge | undefined => node.inputs.find((edge) => edge.port === port);

function poseRemedies(node: VettedNode, flow: Flow): Remedy[] {
  const { pose } = flow.policy.mobile;
  const edge = inputOf(node, pose);
  const bridges = flow.bridges.slice(0, 2);
  return bridges.map((bridge) => (edge ? rewire(edge, bridge, pose, flow) : connectInput(node, pose, bridge, flow)));
}

function tickRemedies(node: VettedNode, { policy, dora }: Flow): Remedy[] {
  const { tick, longest_tick_ms } = policy.mobile;
  const hz = Math.max(node.manifest.inputs.get(tick)?.rate_hz ?? 0, 1000 / longest_tick_ms);
  const timer = spellTimer(hz, undefined, dora);
  const edge = inputOf(node, tick);
  return [edge ? rewriteSource(edge, timer) : addInput(node, tick, timer)];
}

export const mobileGuardIncomplete: DataflowRule = {
  code: "MOBILE_GUARD_INCOMPLETE",
  severity: "error",
  needs: "manifests",
  summary: "The guard of a mobile robot lacks the base's pose, or its watchdog timer",
  why: "Without the pose it cannot enforce keep-out zones. Without a timer it cannot stop a base whose driver has gone silent.",
  remedy: "Wire the guard's `base_pose` from the bridge, and its `tick` from a dora timer of at most 5000 ms.",
  examples: { ...examplePair(EXAMPLE, "      base_pose: table-sim/base_pose\n", ""), setup: { embodiment: "mobile" } },
  *check(flow) {
    const { embodiment, command, pose, tick, longest_tick_ms } = flow.policy.mobile;
    if (embodimentOf(flow) !== embodiment) return;
    for (const node of vettedNodes(flow).filter(({ manifest }) => manifest.outputs.has(command))) {
      const reads = (port: string, fits: (edge: Edge) => boolean) =>
        node.inputs.some((edge) => edge.port === port && fits(edge));
      const lacks = (port: string, what: string, remedies: () => Remedy[]) => {
        const indexed = indexedInsteadOf(node, port);
        return {
          ...onNode(node),
          // Two faults of one node need two anchors, for each to have a fix of its own.
          anchor: port === pose ? node.written.at : node.written.tree,
          detail: `${quoted(node.id)} guards a mobile base, but lacks ${quoted(port)} from ${what}${indexed ? ` (it does not handle ${quoted(indexed.port)})` : ""}`,
          hint: `Wire an input named exactly ${quoted(port)} from ${what}.`,
          remedies: () => (indexed ? dropIndex(indexed) : remedies().map(asCertain)),
        };
      };
      if (!reads(pose, ({ from, output }) => !!from?.isBridge && output?.name === pose)) {
        yield lacks(pose, `a bridge's ${quoted(pose)}`, () => poseRemedies(node, flow));
      }
      if (!reads(tick, ({ source }) => source.kind === "timer" && 1000 / source.hz <= longest_tick_ms)) {
        yield lacks(tick, `a dora timer of at most ${longest_tick_ms} ms`, () => tickRemedies(node, flow));
      }
    }
  },
};
