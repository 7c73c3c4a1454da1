import { campaignDiagram } from "../campaign/diagram";
import { dataflowDiagram } from "../dataflow/diagram";
import { count } from "../findings/wording";
import type { Diagram } from "../graph/diagram";
import type { Inspection } from "./inspection";

const MOST_NOTES = 8;

/** Nothing for a file that could not be read as a graph. */
export function diagramOf({ examined, report }: Inspection, showsClocks: boolean): Diagram | undefined {
  const { faults, flow, campaign } = examined;
  const unchecked = ("unchecked" in report && report.unchecked) || [];
  const diagram = flow
    ? dataflowDiagram(flow, faults, unchecked, showsClocks)
    : campaign && campaignDiagram(campaign, faults);
  if (!diagram) return undefined;
  const errors = faults.filter((fault) => fault.severity === "error").length;
  const warnings = faults.length > errors ? `, ${count(faults.length - errors, "warning")}` : "";
  const more = diagram.notes.length > MOST_NOTES ? [`and ${diagram.notes.length - MOST_NOTES} more`] : [];
  return {
    ...diagram,
    title: `${report.graph}: ${errors > 0 ? count(errors, "error") : "ok"}${warnings}`,
    notes: [...diagram.notes.slice(0, MOST_NOTES), ...more],
  };
}
