// Places boxes, groups, ports and lines with ELK, which is loaded only now.
import type { ElkExtendedEdge, ElkNode, ElkPoint, ElkPort, LayoutOptions } from "elkjs";
import type { Box, Group, Port } from "../../graph/diagram";
import { memoize } from "../../source/memo";
import {
  captionSize,
  FONT,
  headHeightOf,
  ROW,
  type Size,
  sizeInOverview,
  sizeWithPorts,
  titleOf,
  widthOf,
} from "./measures";
import { mayPointBack } from "./order";
import type { Line, Scene } from "./scene";

export interface Rectangle extends ElkPoint, Size {}

export interface Layout extends Size {
  readonly places: ReadonlyMap<Box | Group | Port, Rectangle>;
  /** The points run from the producer to the reader. */
  readonly lines: ReadonlyMap<Line, { readonly points: readonly ElkPoint[]; readonly caption: ElkPoint | undefined }>;
}

const spacing = (node: number, layer: number, edge: number): LayoutOptions => ({
  "elk.spacing.nodeNode": `${node}`,
  "elk.spacing.edgeEdge": `${edge}`,
  "elk.spacing.edgeNode": `${edge + 5}`,
  "elk.spacing.edgeLabel": "2",
  "elk.layered.spacing.nodeNodeBetweenLayers": `${layer}`,
  "elk.layered.spacing.edgeEdgeBetweenLayers": `${edge}`,
  "elk.layered.spacing.edgeNodeBetweenLayers": `${edge + 6}`,
});

/** The straightest placement is also by far the slowest, and an edge that spans many layers costs for each. */
const CAREFUL = { "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX" };
const QUICK = {
  "elk.layered.nodePlacement.strategy": "BRANDES_KOEPF",
  "elk.layered.thoroughness": "1",
  "elk.layered.crossingMinimization.greedySwitch.type": "OFF",
};
const MOST_CAREFUL_LINES = 60;

const SHAPES = {
  wide: { "elk.direction": "RIGHT" },
  tall: { "elk.direction": "DOWN" },
  /** At most three boxes side by side. */
  narrow: {
    "elk.direction": "DOWN",
    "elk.layered.layering.strategy": "COFFMAN_GRAHAM",
    "elk.layered.layering.coffmanGraham.layerBound": "3",
  },
  /** At most two, packed closely. The frames of groups take much of the width. */
  slim: {
    "elk.direction": "DOWN",
    "elk.layered.layering.strategy": "COFFMAN_GRAHAM",
    "elk.layered.layering.coffmanGraham.layerBound": "2",
    "elk.layered.nodePlacement.strategy": "LINEAR_SEGMENTS",
  },
  /** A long pipeline, in rows like text. */
  wrapped: { "elk.direction": "RIGHT", "elk.layered.wrapping.strategy": "MULTI_EDGE", "elk.aspectRatio": "1" },
};

export type Shape = keyof typeof SHAPES;

const elk = memoize(async () => new (await import("elkjs/lib/elk.bundled.js")).default());

/** Builds ELK's graph. ELK writes the positions into the objects that it is given. */
class ElkGraph {
  readonly root: ElkNode;
  readonly shapes = new Map<Box | Group | Port, ElkNode>();
  readonly edges = new Map<Line, { edge: ElkExtendedEdge; isReversed: boolean }>();
  #ids = 0;

  constructor(
    readonly scene: Scene,
    readonly options: LayoutOptions,
  ) {
    const layoutOptions = {
      ...options,
      "elk.algorithm": "layered",
      "elk.edgeRouting": "ORTHOGONAL",
      "elk.padding": scene.showsPorts ? "[top=12,left=20,bottom=8,right=20]" : "[top=12,left=12,bottom=12,right=12]",
      "elk.hierarchyHandling": scene.groups.length > 0 ? "INCLUDE_CHILDREN" : "SEPARATE_CHILDREN",
      "elk.json.shapeCoords": "ROOT",
      "elk.json.edgeCoords": "ROOT",
    };
    this.root = { id: "root", layoutOptions, children: [], edges: [] };
    for (const box of scene.boxes) this.#inside(box.group).children?.push(this.#box(box));
    for (const line of scene.lines) this.root.edges?.push(this.#edge(line));
  }

  #add(element: Box | Group | Port, shape: Omit<ElkNode, "id">): ElkNode {
    const node = { ...shape, id: `e${this.#ids++}` };
    this.shapes.set(element, node);
    return node;
  }

  /** The limit on the depth of modules bounds this recursion. */
  #inside(group: Group | undefined): ElkNode {
    const known = group ? this.shapes.get(group) : this.root;
    if (known || !group) return known as ElkNode;
    const width = widthOf(titleOf(group), FONT.port) + 24;
    const layoutOptions = {
      ...this.options,
      "elk.padding": "[top=28,left=10,bottom=10,right=10]",
      "elk.nodeSize.constraints": "MINIMUM_SIZE",
      // ELK turns the picture after it has applied this.
      "elk.nodeSize.minimum": this.options["elk.direction"] === "DOWN" ? `(0,${width})` : `(${width},0)`,
    };
    const node = this.#add(group, { layoutOptions, children: [] });
    this.#inside(group.outer).children?.push(node);
    return node;
  }

  #box(box: Box): ElkNode {
    if (!this.scene.showsPorts) {
      const { width, height } = sizeInOverview(box, this.scene);
      // A box grows until its arrowheads do not overlap.
      const layoutOptions = {
        "elk.nodeSize.constraints": "PORTS MINIMUM_SIZE",
        "elk.nodeSize.minimum": `(${width},${height})`,
      };
      return this.#add(box, { width, height, ports: [], layoutOptions });
    }
    const onSide =
      (side: string) =>
      (port: Port): ElkPort =>
        this.#add(port, { width: 0, height: ROW, layoutOptions: { "elk.port.side": side } });
    const ports = [...box.inputs.map(onSide("WEST")), ...box.outputs.map(onSide("EAST"))];
    const layoutOptions = {
      "elk.portConstraints": "FIXED_SIDE",
      "elk.portAlignment.default": "BEGIN",
      "elk.spacing.individual": `elk.spacing.portPort:0;,;elk.spacing.portsSurrounding:[top=${headHeightOf(box) + 4},bottom=4,left=0,right=0]`,
    };
    return this.#add(box, { ...sizeWithPorts(box), ports, layoutOptions: ports.length > 0 ? layoutOptions : {} });
  }

  /** Lines that leave a box through one port share a trunk. */
  readonly #trunk = memoize(
    (box: Box, _kind: string): string => {
      const port = { id: `e${this.#ids++}`, width: 0, height: 0 };
      this.shapes.get(box)?.ports?.push(port);
      return port.id;
    },
    (box, kind) => [box, kind],
  );

  #edge(line: Line): ElkExtendedEdge {
    const { boxes, showsPorts } = this.scene;
    const pointsBack = boxes.indexOf(line.to) < boxes.indexOf(line.from);
    const owner = line.hub ?? line.from;
    const endAt = (box: Box, port: Port | undefined): string =>
      !showsPorts && box === owner && line.from !== line.to
        ? this.#trunk(box, `${(box === line.from) === pointsBack} ${line.hub ? "" : `${line.kind} ${line.isTwoWay}`}`)
        : (this.shapes.get(port ?? box)?.id ?? "");
    const [source, target] = [endAt(line.from, line.fromPort), endAt(line.to, line.toPort)];
    // A line that needs no certain side of its boxes takes the short way if ELK is given it in the direction of the rest.
    const isReversed = pointsBack && !line.fromPort;
    const caption = showsPorts ? captionSize(line) : undefined;
    // With ports, an edge that points back goes around everything, so ELK orders the groups to have the fewest.
    const mayBeTurned = mayPointBack(line) || (pointsBack && line.from.group === line.to.group);
    const edge = {
      id: `e${this.#ids++}`,
      sources: [isReversed ? target : source],
      targets: [isReversed ? source : target],
      labels: caption ? [{ text: "caption", ...caption, layoutOptions: { "elk.edgeLabels.inline": "true" } }] : [],
      layoutOptions: { "elk.layered.priority.direction": mayBeTurned ? "0" : "100" },
    };
    this.edges.set(line, { edge, isReversed });
    return edge;
  }
}

export async function layOut(scene: Scene, shape: Shape): Promise<Layout> {
  const { root, shapes, edges } = new ElkGraph(scene, {
    ...(scene.showsPorts ? spacing(28, 36, 9) : spacing(14, 22, 6)),
    ...(scene.lines.length <= MOST_CAREFUL_LINES ? CAREFUL : QUICK),
    "elk.layered.cycleBreaking.strategy": scene.groups.length > 0 ? "GREEDY" : "MODEL_ORDER",
    ...SHAPES[shape],
  });
  const { width = 0, height = 0 } = await (await elk()).layout(root);
  const routeOf = ({ sections = [], labels = [] }: ElkExtendedEdge, isReversed: boolean) => {
    const points = sections.flatMap((each) => [each.startPoint, ...(each.bendPoints ?? []), each.endPoint]);
    const caption = labels[0] && { x: labels[0].x ?? 0, y: labels[0].y ?? 0 };
    return { points: isReversed ? points.toReversed() : points, caption };
  };
  return {
    width,
    height,
    places: new Map(
      Array.from(shapes, ([element, { x = 0, y = 0, width = 0, height = 0 }]) => [element, { x, y, width, height }]),
    ),
    lines: new Map(Array.from(edges, ([line, { edge, isReversed }]) => [line, routeOf(edge, isReversed)])),
  };
}
