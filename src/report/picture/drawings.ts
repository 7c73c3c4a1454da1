// All that the page needs, from an inspection.
import { diagramOf } from "../../api/diagram";
import type { Inspection } from "../../api/inspection";
import type { Span } from "../../source/file";
import { Items } from "./items";
import { type Layout, layOut, type Shape } from "./layout";
import type { Item, PageData, PageRequest } from "./page-data";
import { FONT_FAMILY, type Medium, Painter } from "./painter";
import { fullScene, legendOf, overviewOf, type Scene } from "./scene";
import { label, markup } from "./style";

/** Up to this size, a graph may open with its ports. */
const SMALL = { boxes: 8, lines: 16 };
/** An overview that fits in this needs no tighter shape. */
const SMALL_PANE = { width: 480, height: 560 };
const MOST_TOOLTIP_LINES = 12;

function tooltipOf({ kind, name, marks, unchecked, lists }: Item): string {
  const edges = kind === "edge" ? lists.flatMap(({ rows }) => rows) : [];
  const lines = [
    ...(kind === "edge" ? [] : [name]),
    ...marks.map(({ code, detail }) => `${code}: ${detail}`),
    ...edges.map(({ name, ends, facts }) => `${name} → ${ends[0]?.name}${facts && ` (${facts})`}`),
    ...unchecked,
  ];
  return (lines.length > MOST_TOOLTIP_LINES ? [...lines.slice(0, MOST_TOOLTIP_LINES), "…"] : lines).join("\n");
}

function clickable(numbers: Items, items: readonly Item[]): Medium {
  return {
    color: (name) => `var(--graph-${name})`,
    wrapPort: ({ at }, shapes) => `<g class="port" data-link="${numbers.link(at)}">${shapes}</g>`,
    wrap(part, shapes) {
      const number = numbers.numberOf(part);
      const item = items[number] as Item;
      // The keyboard reaches an edge through the lists of its nodes.
      const focus = item.kind === "edge" ? "" : ` tabindex="0" role="button" aria-label="${markup(item.name)}"`;
      const title = `<title>${markup(tooltipOf(item))}</title>`;
      return `<g class="${item.kind}" data-item="${number}" data-link="${item.link}"${focus}>${title}${shapes}</g>`;
    },
  };
}

function drawing(scene: Scene, layout: Layout, medium: Medium): string {
  const [width, height] = [layout.width, layout.height].map((length) => Math.max(1, Math.ceil(length)));
  const shapes = new Painter(scene, layout, medium).paint();
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="group" font-family="${FONT_FAMILY}">${shapes}</svg>`;
}

async function overviewsOf(overview: Scene, medium: Medium): Promise<string[]> {
  const drawings: string[] = [];
  let fitsSmallPane = false;
  const add = async (shape: Shape): Promise<void> => {
    const scene = { ...overview, breaksNames: shape !== "tall" };
    const layout = await layOut(scene, shape);
    fitsSmallPane ||= layout.width <= SMALL_PANE.width && layout.height <= SMALL_PANE.height;
    drawings.push(drawing(scene, layout, medium));
  };
  await add("tall");
  await add("wide");
  if (!fitsSmallPane) await add("narrow");
  // ELK does not wrap well across groups.
  if (!fitsSmallPane) await add(overview.groups.length === 0 ? "wrapped" : "slim");
  return drawings;
}

/** `places` has what each link's number stands for. Nothing for a file that could not be read as a graph. */
export async function pageDataOf(
  inspection: Inspection,
  { clocks = false, ports = true }: PageRequest,
): Promise<{ data: PageData; places: Span[] } | undefined> {
  const diagram = diagramOf(inspection, clocks);
  if (!diagram) return undefined;
  const full = fullScene(diagram);
  const overview = overviewOf(full);
  const numbers = new Items(full, overview);
  const items = numbers.all();
  const medium = clickable(numbers, items);
  const hasClocks = diagramOf(inspection, true)?.wires.some(({ kind }) => kind === "clock") ?? false;
  const isSmall = full.boxes.length <= SMALL.boxes && full.lines.length <= SMALL.lines;
  const data = {
    title: label(diagram.title, 200),
    notes: diagram.notes.map((note) => label(note, 300)),
    svg: ports || isSmall ? drawing(full, await layOut(full, "wide"), medium) : undefined,
    overviews: await overviewsOf(overview, medium),
    legends: { ports: legendOf(full), overview: legendOf(overview) },
    items,
    hasClocks,
  };
  return { data, places: numbers.places };
}
