// What one drawing shows of a diagram: every port and wire, or an overview.

import { series } from "../../findings/wording";
import { type Box, type Diagram, fewMarks, type Group, groupsAround, type Wire } from "../../graph/diagram";
import { groupBy, type NonEmpty } from "../../graph/digraph";
import { UsageError } from "../../source/usage-error";
import { flowOrder } from "./order";
import { label, severityOf, wireSeverityOf } from "./style";

/** ELK's time grows much faster than the graph, and nobody can read a larger picture. */
const LIMITS = { nodes: 200, edges: 600, ports: 2400 };

/** A manager is joined to at least this many boxes, and to this share of all. A smaller hub is part of the pipeline. */
const MANAGER = { neighbours: 9, share: 2 / 3 };
const VIEWER_PRODUCERS = 5;

/** One drawn line. In an overview it stands for all the wires between two boxes. */
export interface Line extends Wire {
  readonly wires: readonly Wire[];
  readonly isTwoWay?: boolean;
  /** The end that is joined to many boxes. Its lines share one trunk, and are faint. */
  readonly hub?: Box | undefined;
}

export interface Scene {
  readonly showsPorts: boolean;
  /** Long names take two rows, for a narrow pane. */
  readonly breaksNames?: boolean;
  /** In the order that data flows. */
  readonly boxes: readonly Box[];
  /** Each after the one around it. */
  readonly groups: readonly Group[];
  readonly lines: readonly Line[];
}

function refuseIfTooLarge({ boxes, wires }: Diagram): void {
  const ports = boxes.reduce((sum, { inputs, outputs }) => sum + inputs.length + outputs.length, 0);
  const size = { nodes: boxes.length, edges: wires.length, ports };
  const excess = (["nodes", "edges", "ports"] as const).find((what) => size[what] > LIMITS[what]);
  if (!excess) return;
  throw new UsageError(
    `the graph has ${size[excess]} ${excess}, and the limit for an SVG layout is ${LIMITS[excess]}; \`graphvet graph --format dot\` has none`,
  );
}

export function fullScene(diagram: Diagram): Scene {
  refuseIfTooLarge(diagram);
  const boxes = flowOrder(diagram.boxes, diagram.wires);
  const lines = diagram.wires.map((wire) => ({ ...wire, wires: [wire] }));
  return { showsPorts: true, boxes, groups: [...new Set(boxes.flatMap(groupsAround))], lines };
}

function merged(wires: NonEmpty<Wire>): Line {
  const { from, to, at } = wires[0];
  const kind = (["data", "episodic"] as const).find((each) => wires.some((wire) => wire.kind === each)) ?? "clock";
  return {
    from,
    to,
    at,
    kind,
    wires,
    marks: fewMarks(wires.flatMap(({ marks }) => marks)),
    onPath: wires.some(({ onPath }) => onPath),
    isTwoWay: wires.some((wire) => wire.from !== from),
  };
}

/** Their lines would hide the pipeline: a manager that talks to nearly all, or a viewer that only reads from many. */
function hubsAmong(boxes: readonly Box[], lines: readonly Line[]): { managers: Box[]; viewers: Box[] } {
  const between = lines.filter(({ from, to }) => from !== to);
  const [managers, viewers]: [Box[], Box[]] = [[], []];
  for (const box of boxes) {
    const own = between.filter(({ from, to }) => from === box || to === box);
    if (own.every(({ to, isTwoWay }) => to === box && !isTwoWay)) {
      if (own.length >= VIEWER_PRODUCERS) viewers.push(box);
    } else if (own.length >= Math.max(MANAGER.neighbours, MANAGER.share * (boxes.length - 1))) managers.push(box);
  }
  const hubs = [...managers, ...viewers];
  const hasPipeline = between.some(({ from, to }) => !hubs.includes(from) && !hubs.includes(to));
  return hasPipeline ? { managers, viewers } : { managers: [], viewers: [] };
}

export function overviewOf({ boxes, groups, lines: all }: Scene): Scene {
  const rank = (box: Box): number => boxes.indexOf(box);
  const wires = all.flatMap((line) => line.wires).sort((a, b) => rank(a.from) - rank(b.from));
  const lines = Array.from(groupBy(wires, ({ from, to }) => [rank(from), rank(to)].sort().join()).values(), merged);
  const { managers, viewers } = hubsAmong(boxes, lines);
  const hubs = new Set([...managers, ...viewers]);
  const onward = wires.filter(({ to }) => !managers.includes(to));
  return {
    showsPorts: false,
    boxes: flowOrder([...new Set([...managers, ...boxes])], onward),
    groups,
    lines: lines.map((line) => ({ ...line, hub: [line.from, line.to].find((box) => hubs.has(box)) })),
  };
}

export function legendOf({ lines, boxes }: Scene): string {
  const has = (kind: Wire["kind"]): boolean => lines.some((line) => line.kind === kind);
  const hubs = [...new Set(lines.flatMap(({ hub }) => hub ?? []))].map((hub) => label(hub.label));
  const severities = [...lines.map(wireSeverityOf), ...boxes.map(({ marks }) => severityOf(marks))];
  const parts = [
    has("episodic") && "dashed: episodic",
    has("clock") && "dotted: clock",
    hubs.length > 0 && `faint: the edges of ${series(hubs)}`,
    severities.includes("error") &&
      (lines.some(({ onPath }) => onPath) ? "red: an error and its path" : "red: an error"),
    severities.includes("warning") && "amber: a warning",
    boxes.some(({ unchecked }) => unchecked?.length) && "?: not fully checked",
  ];
  return parts.filter(Boolean).join(" · ");
}
