import type { Campaign, CampaignNode } from "../campaign/model";
import { providersOf } from "../campaign/request";
import { scheduleOf } from "../campaign/schedule";
import { describeDataflow } from "./describe-dataflow";
import type { CampaignDescription, Description } from "./descriptions";
import type { Inspection } from "./inspection";

const labelsOf = (nodes: readonly CampaignNode[]): string[] => nodes.map(({ name }) => name);

function describeCampaign(campaign: Campaign | undefined): Omit<CampaignDescription, "graph" | "ok"> {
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

/** It is empty for a file that could not be read as a graph at all. */
export function descriptionOf(inspection: Inspection): Description {
  const { examined, report, dialect } = inspection;
  const parts =
    dialect === "dataflow" ? describeDataflow(examined.flow, inspection) : describeCampaign(examined.campaign);
  return { graph: report.graph, ok: report.ok, ...parts };
}
