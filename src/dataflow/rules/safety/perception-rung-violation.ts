import { examplePair } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { shownValue } from "../../dora/env";
import { misspeltKeyFaults } from "../../misspelt-keys";
import { envOf, type Flow, type FlowNode, ownEnvOf, sourceText } from "../../model";
import { lookUp } from "../../policy";
import { breaksRung, rungNamed, rungOf, strictestOf } from "../../privileges";
import { otherSources } from "../../remedies/feeds";
import { type DataflowRule, type FlowFault, inNode, onEdge, onNode } from "../../rule";
import { simulation } from "../../rule-examples";

const EXAMPLE = `${simulation({ env: ", AISLE_PERCEPTION: L1", outputs: "poses, seg_overhead, depth_overhead, " })}  - id: mask-locator
    inputs:
      seg_overhead: table-sim/seg_overhead
      depth_overhead: table-sim/depth_overhead
`;

function* declarationFaults({ nodes, bridges, topEnv, policy }: Flow): Iterable<FlowFault> {
  const key = policy.env.rung;
  const reachesBridge = new Set([topEnv.get(key), ...bridges.map((bridge) => envOf(bridge, key))]);
  const isOnBridge = bridges.some((bridge) => envOf(bridge, key));
  const seen = new Set();
  for (const node of nodes) {
    const value = envOf(node, key);
    if (!value) continue;
    if (!node.isBridge && (ownEnvOf(node, key) || !reachesBridge.has(value))) {
      const home = bridges[0]
        ? `the \`env\` of ${quoted(bridges[0].id)}`
        : `the \`env\` of the node that provides ${quoted(policy.bridge_capability)}`;
      yield {
        ...inNode(node, value.key),
        detail: `${quoted(node.id)} does not provide ${policy.bridge_capability}, so the rung in its env never reaches the simulator`,
        hint: isOnBridge ? `Remove it here: the rung is the one in ${home}.` : `Move ${quoted(key)} to ${home}.`,
      };
    } else if (!rungNamed(value, policy) && !seen.has(value)) {
      seen.add(value);
      const what = value.isExpression
        ? "an expression, which attests no rung"
        : `an unknown perception rung, none of ${names(Object.keys(policy.rungs))}`;
      const hint = "Write out the rung that this run is to measure. Until then, the strictest is assumed.";
      yield { ...inNode(node, value.value), detail: `${quoted(key)} is ${shownValue(value)}: ${what}`, hint };
    }
  }
  const rungs = bridges.map((bridge) => rungNamed(envOf(bridge, key), policy));
  const strictest = strictestOf(rungs, policy);
  const model = bridges[rungs.indexOf(strictest)];
  for (const [index, bridge] of bridges.entries()) {
    if (!model || (rungs[index] ?? strictest) === strictest) continue;
    yield {
      ...onNode(bridge),
      detail: `conflicting perception rungs: ${quoted(bridge.id)} runs at ${rungs[index]} and ${quoted(model.id)} at ${strictest}, so the graph attests neither`,
      hint: `Set ${quoted(`${key}: ${strictest}`)} on every bridge.`,
      related: [{ message: `runs at ${strictest}`, at: envOf(model, key)?.value ?? model.written.at }],
    };
  }
}

function sceneFault(bridge: FlowNode, { policy }: Flow): FlowFault | undefined {
  const value = envOf(bridge, policy.env.scene);
  if (value?.isExpression) {
    const detail = `${quoted(policy.env.scene)} is an expression, so the graph does not attest its scene`;
    return { ...inNode(bridge, value.value), detail, hint: "Write the scene's name out." };
  }
  const scene = value?.text.trim().toLowerCase() ?? policy.default_scene;
  const rung = rungNamed(envOf(bridge, policy.env.rung), policy);
  const supported = lookUp(policy.scenes, scene);
  if (!rung || !supported || supported.includes(rung)) return undefined;
  return {
    ...inNode(bridge, value?.value ?? bridge.written.at),
    detail: `the scene ${quoted(scene)} does not support ${rung}: no pose estimator knows the names of its items`,
    hint: `Run this scene at its supported ${supported.join(" or ")}, and report it as that; or implement an estimator for the ${scene} namespace at ${rung}.`,
  };
}

export const perceptionRungViolation: DataflowRule = {
  code: "PERCEPTION_RUNG_VIOLATION",
  severity: "error",
  needs: "manifests",
  summary: "A graph reads ground truth that its perception rung forbids, or attests no rung",
  why:
    "The bridge's `AISLE_PERCEPTION` says what a result was measured with. L1 forbids the bridge's `poses`, and L2 " +
    "its `seg_overhead` too, to every node. A rung that is unknown, on another node, in conflict, or unsupported by " +
    "the scene would let a run be reported as what it is not.",
  remedy: "At L1, estimate poses from `seg_overhead` with `depth_overhead`; at L2, from RGB with `depth_overhead`.",
  examples: examplePair(
    EXAMPLE,
    EXAMPLE.slice(EXAMPLE.indexOf("mask-locator")),
    "pose-lookup\n    inputs:\n      poses: table-sim/poses\n",
  ),
  *check(flow) {
    yield* misspeltKeyFaults(flow, "rung");
    yield* misspeltKeyFaults(flow, "scene");
    yield* declarationFaults(flow);
    yield* flow.bridges.flatMap((bridge) => sceneFault(bridge, flow) ?? []);
    const { name, isAssumed } = rungOf(flow);
    for (const edge of flow.edges) {
      if (!edge.from || !breaksRung(edge.from, edge.outputName, flow)) continue;
      const declared = envOf(edge.from, flow.policy.env.rung);
      yield {
        ...onEdge(edge),
        detail: `${quoted(sourceText(edge))} is ground truth, which ${isAssumed ? "the strictest rung, " : "rung "}${name}${isAssumed ? "," : ""} forbids`,
        hint: `${lookUp(flow.policy.rungs, name)?.remedy || "Read an estimate in its place"}.`,
        related: declared ? [{ message: "the rung", at: declared.value }] : [],
        remedies: () => otherSources(edge, flow),
      };
    }
  },
};
