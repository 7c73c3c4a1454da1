// The order in which a campaign's nodes can run, and how long that takes within the providers' workers.
import { groupBy, layers } from "../graph/digraph";
import type { Campaign, CampaignNode } from "./model";
import { isWorkerCount, providersOf } from "./request";

export interface Schedule {
  /** A node on a cycle, or behind one, is in no wave. */
  readonly waves: readonly (readonly CampaignNode[])[];
  /** One longest chain, first node first. Among equals, the one that is written first. */
  readonly criticalPath: readonly CampaignNode[];
  readonly rounds: number;
}

function roundsOf(waves: Schedule["waves"], campaign: Campaign): number {
  const providerOf = new Map(providersOf(campaign).flatMap((use) => use.nodes.map((node) => [node, use] as const)));
  let rounds = 0;
  for (const wave of waves) {
    let most = 0;
    for (const [provider, calls] of groupBy(wave, (node) => providerOf.get(node))) {
      const workers = provider && isWorkerCount(provider.workers) ? provider.workers : 1;
      most = Math.max(most, Math.ceil(calls.length / workers));
    }
    rounds += most;
  }
  return rounds;
}

export function scheduleOf(campaign: Campaign): Schedule {
  const { nodes, arcs } = campaign;
  const results = arcs.map(({ from, to }) => ({ from: to, to: from }));
  const waveOf = layers(nodes, results);
  const byWave = groupBy(nodes, (node) => waveOf.get(node));
  byWave.delete(undefined);
  const waves = Array.from(byWave, (_, index) => byWave.get(index + 1) ?? []);
  const needs = groupBy(arcs, (arc) => arc.from);
  const chain: CampaignNode[] = [];
  for (let node = waves.at(-1)?.[0]; node; ) {
    chain.push(node);
    node = needs.get(node)?.find(({ to }) => waveOf.get(to) === waves.length - chain.length)?.to;
  }
  return { waves, criticalPath: chain.reverse(), rounds: roundsOf(waves, campaign) };
}
