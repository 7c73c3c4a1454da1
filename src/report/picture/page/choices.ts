// Which drawing suits the pane, and which nodes suit a search.
import type { Item } from "../page-data";

/** A node's name is then about 9 pixels high. Ports and captions are smaller, so they need nearly their full size. */
export const READABLE_SCALE = { overview: 0.68, ports: 0.9 };
/** A small graph is not blown up to fill its pane. */
export const LARGEST_FITTED_SCALE = 1.3;
/** A tighter overview replaces a plainer one that fits only if its names are this much larger. */
const WORTHWHILE_GAIN = 1.08;

export function scaleToFit(drawing: SVGSVGElement, pane: Element): number {
  const { width, height } = drawing.viewBox.baseVal;
  return Math.min(pane.clientWidth / width, pane.clientHeight / height);
}

export const portsCanBeRead = (drawing: SVGSVGElement, pane: Element): boolean =>
  scaleToFit(drawing, pane) >= READABLE_SCALE.ports;

export function bestOverview(drawings: readonly SVGSVGElement[], pane: Element): SVGSVGElement {
  const scaleOf = (drawing: SVGSVGElement): number => Math.min(LARGEST_FITTED_SCALE, scaleToFit(drawing, pane));
  const toBeat = (scale: number): number => (scale < READABLE_SCALE.overview ? scale : scale * WORTHWHILE_GAIN);
  return drawings.reduce((best, each) => (scaleOf(each) > toBeat(scaleOf(best)) ? each : best));
}

/** The numbers of the nodes whose name holds the text, the shortest name first. Case, `-` and `_` do not count. */
export function nodesMatching(text: string, items: readonly Item[]): number[] {
  const fold = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "-");
  return [...items.entries()]
    .filter(([, { kind, name }]) => kind === "node" && fold(name).includes(fold(text)))
    .sort(([, a], [, b]) => a.name.length - b.name.length)
    .map(([number]) => number);
}
