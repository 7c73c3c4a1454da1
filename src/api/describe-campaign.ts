import type { Campaign, CampaignNode } from "../campaign/model";
import { providersOf } from "../campaign/request";
import { scheduleOf } from "../campaign/schedule";
import type { CampaignDescription } from "./descriptions";

const labelsOf = (nodes: readonly CampaignNode[]): string[] => nodes.map(({ name }) => name);

export function describeCampaign(campaign: Campaign | undefined): Omit<CampaignDescription, "graph" | "ok"> {
  if (!campaign) return { waves: [], critical_path: [], rounds: 0, providers: {} };
  const { waves, criticalPath, rounds } = scheduleOf(campaign);
  const providers = providersOf(campaign).map(
    ({ name, nodes, workers, ceiling = null }) => [name, { calls: nodes.length, workers, ceiling }] as const,
  );
  return {
    waves: waves.map(labelsOf),
    critical_path: labelsOf(criticalPath),
    rounds,
    providers: Object.fromEntries(providers),
  };
}
