// An env key that is nearly that of the rung, the scene, the tier or the embodiment declares nothing, and nothing at launch says so.
import { distance } from "fastest-levenshtein";
import { respellings } from "../findings/respelling";
import { quoted } from "../findings/wording";
import type { EnvLayer, EnvValue } from "./dora/env";
import { derived, envOf, type Flow, type FlowNode } from "./model";
import { type FlowFault, inNode } from "./rule";

const MOST_EDITS = 2;
const GUARDED = ["rung", "scene", "tier", "embodiment"] as const;

interface MisspeltKey {
  readonly node: FlowNode;
  readonly value: EnvValue;
  readonly meant: (typeof GUARDED)[number];
}

const everyMisspeltKeyOf = derived(({ nodes, policy: { env } }): MisspeltKey[] => {
  const known = new Set<string>(Object.values(env));
  const isNear = (key: string, meant: string): boolean =>
    Math.abs(key.length - meant.length) <= MOST_EDITS && distance(key.toUpperCase(), meant.toUpperCase()) <= MOST_EDITS;
  const seen = new Set<EnvLayer>();
  const found: MisspeltKey[] = [];
  for (const node of nodes) {
    // What several nodes inherit is reported on the first of them.
    const inherited = [...node.scope.params, ...node.scope.env].filter((layer) => !seen.has(layer));
    for (const layer of inherited) seen.add(layer);
    for (const layer of [...inherited, ...node.written.env]) {
      for (const [key, value] of layer) {
        const meant = known.has(key) ? undefined : GUARDED.find((name) => isNear(key, env[name]));
        if (meant) found.push({ node, value, meant });
      }
    }
  }
  return found;
});

export function misspeltKeysOf(flow: Flow, meant: MisspeltKey["meant"]): MisspeltKey[] {
  return everyMisspeltKeyOf(flow).filter((key) => key.meant === meant);
}

export function misspeltKeyFaults(flow: Flow, meant: MisspeltKey["meant"]): FlowFault[] {
  const key = flow.policy.env[meant];
  return misspeltKeysOf(flow, meant).map(({ node, value }) => ({
    ...inNode(node, value.key),
    detail: `${quoted(value.key.text)} is nearly ${quoted(key)}, and declares no ${meant}${meant === "embodiment" ? "" : ", so the strictest is assumed"}`,
    hint: `Write ${quoted(key)}, once. If the key is your own, give it a name that is less alike.`,
    // Beside the right key, the correction could change what the graph declares.
    remedies: () => (envOf(node, key) ? [] : respellings(value.key, [key])),
  }));
}
