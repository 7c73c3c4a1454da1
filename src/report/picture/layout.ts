// Places boxes, ports and wires with ELK, which is loaded only now.
import type { ElkExtendedEdge, ElkNode, ElkPoint, ElkPort } from "elkjs";
import stringWidth from "string-width";
import type { Box, Diagram, Port, Wire } from "../../graph/diagram";
import { layers } from "../../graph/digraph";
import { UsageError } from "../../source/usage-error";
import { codesOf, label } from "./style";

/** ELK's time grows much faster than the graph, and nobody can read a larger picture. */
const LIMITS = { nodes: 200, edges: 600, ports: 2400 };

export const HEADER = 26;
export const ROW = 17;
export const PADDING = 9;
export const FONT = { title: 13, port: 11, code: 10 };

/** The font is monospaced, so that text can be measured without it. */
export const widthOf = (text: string, size: number): number => Math.ceil(stringWidth(text) * size * 0.61);

export interface Rectangle extends ElkPoint {
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxes: ReadonlyMap<Box, Rectangle>;
  /** The height of each port's middle. */
  readonly ports: ReadonlyMap<Port, number>;
  readonly wires: ReadonlyMap<Wire, { readonly points: readonly ElkPoint[]; readonly caption: ElkPoint | undefined }>;
}

const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.direction": "RIGHT",
  "elk.edgeRouting": "ORTHOGONAL",
  "elk.padding": "[top=8,left=20,bottom=8,right=20]",
  "elk.spacing.nodeNode": "28",
  "elk.spacing.edgeEdge": "9",
  "elk.spacing.edgeNode": "14",
  "elk.spacing.edgeLabel": "3",
  "elk.layered.spacing.nodeNodeBetweenLayers": "36",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "9",
  "elk.layered.spacing.edgeNodeBetweenLayers": "16",
};

/** The straightest placement is also by far the slowest, and an edge that spans many layers costs for each. */
const CAREFUL = { "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX" };
const QUICK = {
  "elk.layered.nodePlacement.strategy": "BRANDES_KOEPF",
  "elk.layered.thoroughness": "1",
  "elk.layered.crossingMinimization.greedySwitch.type": "OFF",
};
const MOST_CAREFUL_WIRES = 60;

/** Where a loop must be drawn backwards somewhere, that is at an episodic edge or into the simulator. */
const mayPointBack = (wire: Wire): boolean => wire.kind !== "data" || wire.to.role === "bridge";

/** The boxes in the order that data flows, unless a cycle leaves them without one. */
function flowOrder({ boxes, wires }: Diagram): Box[] | undefined {
  const ordered = [
    ...layers(
      boxes,
      wires.filter((wire) => !mayPointBack(wire) && wire.from !== wire.to),
    ).keys(),
  ];
  const barriersLast = (box: Box): number => Number(box.role === "barrier");
  return ordered.length === boxes.length ? ordered.sort((a, b) => barriersLast(a) - barriersLast(b)) : undefined;
}

function elkNode(box: Box, id: string, portId: (port: Port) => string): ElkNode {
  const widest = (ports: readonly Port[]): number =>
    Math.max(0, ...ports.map((port) => widthOf(label(port.label), FONT.port)));
  const codes = codesOf(box.marks);
  const top = HEADER + codes.length * ROW;
  const rows = Math.max(box.inputs.length, box.outputs.length);
  const content = Math.max(
    widthOf(label(box.label), FONT.title) + (box.role ? widthOf(` ${box.role}`, FONT.port) + 4 : 0),
    widest(box.inputs) + widest(box.outputs) + 16,
    ...codes.map((code) => widthOf(code, FONT.code)),
  );
  const onSide =
    (side: string) =>
    (port: Port): ElkPort => ({ id: portId(port), width: 0, height: ROW, layoutOptions: { "elk.port.side": side } });
  return {
    id,
    width: content + 2 * PADDING,
    height: top + (rows > 0 ? rows * ROW + 8 : codes.length > 0 ? 4 : 0),
    ports: [...box.inputs.map(onSide("WEST")), ...box.outputs.map(onSide("EAST"))],
    layoutOptions: {
      "elk.portConstraints": rows > 0 ? "FIXED_SIDE" : "FREE",
      ...(rows > 0 && {
        "elk.portAlignment.default": "BEGIN",
        "elk.spacing.individual": `elk.spacing.portPort:0;,;elk.spacing.portsSurrounding:[top=${top + 4},bottom=4,left=0,right=0]`,
      }),
    },
  };
}

function refuseIfTooLarge({ boxes, wires }: Diagram): void {
  const ports = boxes.reduce((sum, { inputs, outputs }) => sum + inputs.length + outputs.length, 0);
  const size = { nodes: boxes.length, edges: wires.length, ports };
  const excess = (["nodes", "edges", "ports"] as const).find((what) => size[what] > LIMITS[what]);
  if (!excess) return;
  throw new UsageError(
    `the graph has ${size[excess]} ${excess}, and the limit for an SVG layout is ${LIMITS[excess]}; --format dot has none`,
  );
}

export async function layOut(diagram: Diagram): Promise<Layout> {
  refuseIfTooLarge(diagram);
  const ids = new Map<Box | Port, string>();
  const idOf = (element: Box | Port): string =>
    ids.get(element) ?? (ids.set(element, `e${ids.size}`).get(element) as string);
  const edges = diagram.wires.map((wire, index): ElkExtendedEdge => {
    const codes = codesOf(wire.marks);
    const caption = {
      text: "codes",
      width: Math.max(...codes.map((code) => widthOf(code, FONT.code))) + 8,
      height: codes.length * 13 + 3,
    };
    return {
      id: `w${index}`,
      sources: [idOf(wire.fromPort ?? wire.from)],
      targets: [idOf(wire.toPort ?? wire.to)],
      labels: codes.length > 0 ? [caption] : [],
      layoutOptions: { "elk.layered.priority.direction": mayPointBack(wire) ? "0" : "100" },
    };
  });
  const ordered = flowOrder(diagram);
  const boxes = ordered ?? diagram.boxes;
  const layoutOptions = {
    ...OPTIONS,
    ...(diagram.wires.length <= MOST_CAREFUL_WIRES ? CAREFUL : QUICK),
    "elk.layered.cycleBreaking.strategy": ordered ? "MODEL_ORDER" : "DEPTH_FIRST",
  };
  const children = boxes.map((box) => elkNode(box, idOf(box), idOf));
  const Elk = (await import("elkjs/lib/elk.bundled.js")).default;
  const laid = await new Elk().layout<ElkNode>({ id: "root", layoutOptions, children, edges });
  const middles = new Map(
    laid.children?.flatMap(({ y = 0, ports = [] }) =>
      ports.map((port) => [port.id, y + (port.y ?? 0) + ROW / 2] as const),
    ),
  );
  return {
    width: laid.width ?? 0,
    height: laid.height ?? 0,
    boxes: new Map(
      boxes.map((box, index) => {
        const { x = 0, y = 0, width = 0, height = 0 } = laid.children?.[index] ?? {};
        return [box, { x, y, width, height }];
      }),
    ),
    ports: new Map(
      diagram.boxes
        .flatMap((box) => [...box.inputs, ...box.outputs])
        .map((port) => [port, middles.get(idOf(port)) ?? 0]),
    ),
    wires: new Map(
      diagram.wires.map((wire, index) => {
        const { sections = [], labels = [] } = laid.edges?.[index] ?? {};
        const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
          startPoint,
          ...bendPoints,
          endPoint,
        ]);
        return [wire, { points, caption: labels[0] && { x: labels[0].x ?? 0, y: labels[0].y ?? 0 } }];
      }),
    ),
  };
}
