// What a node may not read: the oracle, ground truth above its rung, and a dialogue task's goal.
import type { EnvValue } from "./dora/env";
import { misspeltKeysOf } from "./misspelt-keys";
import { derived, envOf, type Flow, type FlowNode, ownEnvOf } from "./model";
import { isPort, lookUp, type Policy } from "./policy";
import { bridgeSourcesIn } from "./registry/manifest";

const normalized = (value: EnvValue): string => value.text.trim().toUpperCase();

/** The rung that a value names, or nothing when it names none. No value means the default. */
export function rungNamed(value: EnvValue | undefined, policy: Policy): string | undefined {
  const rung = value ? normalized(value) : policy.default_rung;
  return lookUp(policy.rungs, rung) ? rung : undefined;
}

export function strictestOf(rungs: readonly (string | undefined)[], policy: Policy): string {
  const reach = (rung: string): number => lookUp(policy.rungs, rung)?.forbids.length ?? 0;
  const known = [...new Set(rungs)].filter((rung) => rung !== undefined);
  return known.sort((a, b) => reach(b) - reach(a))[0] ?? policy.default_rung;
}

/** The rung that binds the graph. Where its declarations are unknown or in conflict, the strictest there is. */
export const rungOf = derived((flow): { name: string; isAssumed: boolean } => {
  const { nodes, bridges, policy } = flow;
  const named = (node: FlowNode) => rungNamed(envOf(node, policy.env.rung), policy);
  const declared = nodes.filter((node) => node.isBridge || ownEnvOf(node, policy.env.rung)).map(named);
  const isAssumed =
    declared.includes(undefined) || new Set(bridges.map(named)).size > 1 || misspeltKeysOf(flow, "rung").length > 0;
  return { name: strictestOf(isAssumed ? Object.keys(policy.rungs) : declared, policy), isAssumed };
});

/** The nodes that run the dialogue tier, or that may. */
export const dialogueNodesOf = derived(({ nodes, policy }) =>
  nodes.flatMap((node) => {
    const tier = envOf(node, policy.env.tier);
    return tier && (tier.isExpression || normalized(tier) === policy.dialogue.tier) ? [{ node, tier }] : [];
  }),
);

/** What makes the graph a dialogue task, or may. */
export const dialogueTierOf = derived(
  (flow) => dialogueNodesOf(flow)[0]?.tier ?? misspeltKeysOf(flow, "tier")[0]?.value,
);

export function leaksOracle(reader: FlowNode, outputName: string, { policy }: Flow): boolean {
  return !reader.isVerifier && isPort(outputName, policy.oracle_output);
}

export function leaksGoal(reader: FlowNode, outputName: string, flow: Flow): boolean {
  return !reader.isVerifier && isPort(outputName, flow.policy.dialogue.goal) && !!dialogueTierOf(flow);
}

const bridgeSourcesOf = derived(({ manifests, policy }) => bridgeSourcesIn(manifests.values(), policy));

export function breaksRung(producer: FlowNode | undefined, outputName: string, flow: Flow): boolean {
  const forbidden = producer?.manifest && lookUp(flow.policy.rungs, rungOf(flow).name)?.forbids;
  if (!forbidden?.some((topic) => isPort(outputName, topic))) return false;
  return bridgeSourcesOf(flow).has(producer?.manifest?.source ?? "");
}

export function mayRead(reader: FlowNode, producer: FlowNode | undefined, outputName: string, flow: Flow): boolean {
  return (
    !leaksOracle(reader, outputName, flow) &&
    !leaksGoal(reader, outputName, flow) &&
    !breaksRung(producer, outputName, flow)
  );
}
