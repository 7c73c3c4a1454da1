import { describeCampaign } from "./describe-campaign";
import { describeDataflow } from "./describe-dataflow";
import type { Description } from "./descriptions";
import type { Inspection } from "./inspection";

export function descriptionOf(inspection: Inspection): Description {
  const { examined, report } = inspection;
  const parts = "flow" in examined ? describeDataflow(examined.flow, inspection) : describeCampaign(examined.campaign);
  return { graph: report.graph, ok: report.ok, ...parts };
}

/** False for a file that could not be read as a graph at all. Its description is empty. */
export function wasRead({ examined }: Inspection): boolean {
  return ("flow" in examined ? examined.flow : examined.campaign) !== undefined;
}
