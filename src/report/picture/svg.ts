import type { ElkPoint } from "elkjs";
import type { Box, Diagram, Element, Port, Wire } from "../../graph/diagram";
import { FONT, HEADER, type Layout, layOut, PADDING, type Rectangle, ROW, widthOf } from "./layout";
import { COLORS, type Color, codesOf, fillOf, label, markup, severityOf, wireSeverityOf } from "./style";

const CORNER = 7;
const MARGIN = 20;
const DASHES = { data: "", episodic: ' stroke-dasharray="7 4"', clock: ' stroke-dasharray="2 3"' };
const BOLD = ' font-weight="bold"';
const RIGHT = ' text-anchor="end"';
/** Neighbouring wires differ in colour, and all wires from one node share one, so that the eye can follow them. */
const WIRE_COLORS: readonly Color[] = ["blue", "teal", "violet", "slate", "cyan", "green", "pink"];

/** What differs between a picture in a file and one in an editor. */
export interface Medium {
  color(name: Color): string;
  /** The number by which a click on the element is reported. None where nothing can be clicked. */
  link?(element: Element): number;
}

const PAPER: Medium = { color: (name) => COLORS[name] };

const round = (length: number): number => Math.round(length * 10) / 10;

function roundedPath(points: readonly ElkPoint[]): string {
  const towards = (from: ElkPoint, to: ElkPoint): string => {
    const share = Math.min(0.5, CORNER / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
    return `${round(from.x + (to.x - from.x) * share)} ${round(from.y + (to.y - from.y) * share)}`;
  };
  const steps = points.map((point, index) => {
    const [before, after, here] = [points[index - 1], points[index + 1], `${round(point.x)} ${round(point.y)}`];
    if (!before) return `M${here}`;
    return after ? `L${towards(point, before)}Q${here} ${towards(point, after)}` : `L${here}`;
  });
  return steps.join("");
}

const endOf = (box: Box, port: Port | undefined): string => (port ? `${box.label}/${port.label}` : box.label);

class Painter {
  constructor(
    readonly layout: Layout,
    readonly medium: Medium,
  ) {}

  text(x: number, y: number, words: string, size: number, color: Color, more = ""): string {
    const fill = this.medium.color(color);
    return `<text x="${round(x)}" y="${round(y + size * 0.35)}" font-size="${size}" fill="${fill}"${more}>${markup(words)}</text>`;
  }

  /** Makes shapes one thing to click, with its findings as the tooltip. */
  #linked(kind: "node" | "port" | "edge", element: Element, name: string, shapes: readonly string[]): string {
    if (!this.medium.link) return shapes.join("");
    const lines = [name, ...element.marks.map(({ code, detail }) => `${code}: ${detail}`)];
    const tooltip = lines.map((line) => markup(label(line, 300))).join("\n");
    const focus = kind === "port" ? "" : ' tabindex="0" role="link"';
    return `<g class="${kind}" data-link="${this.medium.link(element)}"${focus}><title>${tooltip}</title>${shapes.join("")}</g>`;
  }

  wire(wire: Wire, usual: Color): string {
    const { points = [], caption } = this.layout.wires.get(wire) ?? {};
    const [before, tip] = points.slice(-2);
    if (!before || !tip) return "";
    const severity = wireSeverityOf(wire);
    const color = severity ?? (wire.kind === "clock" ? "clock" : usual);
    const [path, paint] = [roundedPath(points), this.medium.color(color)];
    const angle = Math.round((Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI);
    return this.#linked("edge", wire, `${endOf(wire.from, wire.fromPort)} -> ${endOf(wire.to, wire.toPort)}`, [
      // A thin line is hard to hit.
      this.medium.link ? `<path class="halo" d="${path}" fill="none" stroke="transparent" stroke-width="9"/>` : "",
      `<path d="${path}" fill="none" stroke="${paint}" stroke-width="${severity ? 2.6 : 1.2}"${DASHES[wire.kind]}/>`,
      `<path d="M1 0L-8 -4V4Z" fill="${paint}" transform="translate(${round(tip.x)} ${round(tip.y)}) rotate(${angle})"/>`,
      ...codesOf(wire.marks).map((code, row) =>
        this.text((caption?.x ?? 0) + 4, (caption?.y ?? 0) + 8 + row * 13, code, FONT.code, color, BOLD),
      ),
    ]);
  }

  box(box: Box, { x, y, width, height }: Rectangle, wired: ReadonlySet<Port | undefined>): string {
    const { color } = this.medium;
    const severity = severityOf(box.marks);
    const [left, right] = [x + PADDING, x + width - PADDING];
    const outline = (fill: string, tall: number, more = ""): string =>
      `<rect x="${round(x)}" y="${round(y)}" width="${width}" height="${tall}" rx="5" fill="${fill}"${more}/>`;
    const port = (each: Port, at: number, more = ""): string => {
      const ink = severityOf(each.marks) ?? (wired.has(each) ? "text" : "muted");
      const words = this.text(at, this.layout.ports.get(each) ?? y, label(each.label), FONT.port, ink, more);
      return this.#linked("port", each, endOf(box, each), [words]);
    };
    const border = ` stroke="${color(severity ?? "wire")}" stroke-width="${severity ? 2.6 : 1}"`;
    return this.#linked("node", box, box.label, [
      outline(color("box"), height),
      outline(color(fillOf(box)), HEADER),
      outline("none", height, border + (box.role === "missing" ? DASHES.episodic : "")),
      this.text(left, y + HEADER / 2, label(box.label), FONT.title, "text", BOLD),
      box.role ? this.text(right, y + HEADER / 2, box.role, FONT.port, "role", `${RIGHT} font-style="italic"`) : "",
      ...codesOf(box.marks).map((code, row) =>
        this.text(left, y + HEADER + (row + 0.55) * ROW, code, FONT.code, severity ?? "text", BOLD),
      ),
      ...box.inputs.map((each) => port(each, left)),
      ...box.outputs.map((each) => port(each, right, RIGHT)),
    ]);
  }
}

function legendOf({ wires }: Diagram): string {
  const has = (kind: Wire["kind"]): boolean => wires.some((wire) => wire.kind === kind);
  const parts = [
    has("episodic") && "dashed: episodic",
    has("clock") && "dotted: clock",
    wires.some((wire) => wireSeverityOf(wire) === "error") && "red: an error and its path",
  ];
  return parts.filter(Boolean).join(" · ");
}

export async function paintSvg(diagram: Diagram, medium: Medium): Promise<string> {
  const layout = await layOut(diagram);
  const painter = new Painter(layout, medium);
  const { boxes, wires } = diagram;
  const [title, notes, legend] = [
    label(diagram.title, 200),
    diagram.notes.map((note) => label(note, 160)),
    legendOf(diagram),
  ];
  const top = 40 + notes.length * ROW;
  const captions = [widthOf(title, FONT.title), ...[legend, ...notes].map((line) => widthOf(line, FONT.port))];
  const width = Math.ceil(Math.max(layout.width, ...captions.map((length) => length + 2 * MARGIN)));
  const height = Math.ceil(top + layout.height + (legend ? 30 : 12));
  const hasFinding = wires.some(wireSeverityOf);
  const colorOf = (wire: Wire): Color =>
    hasFinding ? "wire" : (WIRE_COLORS[boxes.indexOf(wire.from) % WIRE_COLORS.length] ?? "wire");
  const wired = new Set([...wires.map(({ fromPort }) => fromPort), ...boxes.flatMap(({ inputs }) => inputs)]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="${medium.link ? "group" : "img"}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">`,
    `<title>${markup(title)}</title><rect width="100%" height="100%" fill="${medium.color("page")}"/>`,
    painter.text(MARGIN, 22, title, FONT.title, "text", BOLD),
    ...notes.map((note, row) => painter.text(MARGIN, 42 + row * ROW, note, FONT.port, "error")),
    `<g transform="translate(0 ${top})">`,
    // Wires with a finding are drawn last, so that they lie on top.
    ...wires
      .toSorted((a, b) => Number(!!wireSeverityOf(a)) - Number(!!wireSeverityOf(b)))
      .map((wire) => painter.wire(wire, colorOf(wire))),
    ...Array.from(layout.boxes, ([box, place]) => painter.box(box, place, wired)),
    `</g>${legend ? painter.text(MARGIN, height - 16, legend, FONT.port, "muted") : ""}</svg>\n`,
  ].join("\n");
}

export const toSvg = (diagram: Diagram): Promise<string> => paintSvg(diagram, PAPER);
