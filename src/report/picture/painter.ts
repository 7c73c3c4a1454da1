// The SVG shapes of a scene that is laid out.
import type { ElkPoint } from "elkjs";
import type { Box, Group, Port } from "../../graph/diagram";
import type { Layout, Rectangle } from "./layout";
import { FONT, HEADER, nameRows, PADDING, ROW, TEXT_ROW, titleOf } from "./measures";
import type { Line, Scene } from "./scene";
import { type Color, codesOf, factsOn, fillOf, label, markup, severityOf, wireSeverityOf } from "./style";

export const FONT_FAMILY = "DejaVu Sans Mono, Menlo, Consolas, monospace";
export const BOLD = ' font-weight="bold"';

const CORNER = 7;
const STROKE_WIDTH = { error: 2.6, warning: 1.8, none: 1.2 };
const DASHES = { data: "", episodic: ' stroke-dasharray="7 4"', clock: ' stroke-dasharray="2 3"' };
const RIGHT = ' text-anchor="end"';
const CENTERED = ' text-anchor="middle"';
const ITALIC = ' font-style="italic"';
/** Neighbouring lines differ in colour, and all lines from one node share one, so that the eye can follow them. */
const LINE_COLORS: readonly Color[] = ["blue", "teal", "violet", "slate", "cyan", "green", "pink"];

/** What differs between a picture on paper and one that a user can click. */
export interface Medium {
  color(name: Color): string;
  /** Makes the shapes of a part one thing to click. */
  wrap?(part: Box | Group | Line, shapes: string): string;
  wrapPort?(port: Port, shapes: string): string;
}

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

/** At the last of the points. */
function arrowHead(points: readonly ElkPoint[], paint: string): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return "";
  const angle = Math.round((Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI);
  return `<path d="M0 0L-8 -4V4Z" fill="${paint}" transform="translate(${round(tip.x)} ${round(tip.y)}) rotate(${angle})"/>`;
}

const rectangle = ({ x, y, width, height }: Rectangle, fill: string, more = ""): string =>
  `<rect x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" rx="5" fill="${fill}"${more}/>`;

export class Painter {
  readonly #wired: ReadonlySet<Port | undefined>;

  constructor(
    readonly scene: Scene,
    readonly layout: Layout,
    readonly medium: Medium,
  ) {
    this.#wired = new Set([
      ...scene.lines.map(({ fromPort }) => fromPort),
      ...scene.boxes.flatMap(({ inputs }) => inputs),
    ]);
  }

  paint(): string {
    const { groups, lines, boxes, showsPorts } = this.scene;
    const hasFinding = showsPorts && lines.some(wireSeverityOf);
    const colorOf = (line: Line): Color => {
      if (line.kind === "clock" || line.hub) return "clock";
      return hasFinding ? "wire" : (LINE_COLORS[boxes.indexOf(line.from) % LINE_COLORS.length] ?? "wire");
    };
    const height = (line: Line): number => (wireSeverityOf(line) ? 2 : line.hub ? 0 : 1);
    return [
      ...groups.map((group) => this.#frame(group)),
      ...lines.toSorted((a, b) => height(a) - height(b)).map((line) => this.#line(line, colorOf(line))),
      ...groups.map((group) => this.#groupTitle(group)),
      ...boxes.map((box) => (showsPorts ? this.#boxWithPorts(box) : this.#plainBox(box))),
    ].join("\n");
  }

  text(x: number, y: number, words: string, size: number, color: Color, more = ""): string {
    const fill = this.medium.color(color);
    return `<text x="${round(x)}" y="${round(y + size * 0.35)}" font-size="${size}" fill="${fill}"${more}>${markup(words)}</text>`;
  }

  #placeOf(part: Box | Group | Port): Rectangle {
    return this.layout.places.get(part) as Rectangle;
  }

  #whole(part: Box | Group | Line, shapes: readonly string[]): string {
    return this.medium.wrap?.(part, shapes.join("")) ?? shapes.join("");
  }

  #frame(group: Group): string {
    const { color } = this.medium;
    const stroke = ` stroke="${color(severityOf(group.marks) ?? "clock")}"`;
    return group.kind === "machine"
      ? rectangle(this.#placeOf(group), color("machine-fill"), stroke)
      : rectangle(this.#placeOf(group), "none", `${stroke} stroke-width="1.5" stroke-dasharray="5 3"`);
  }

  /** Its outline hides the lines that pass behind it. */
  #groupTitle(group: Group): string {
    const { x, y } = this.#placeOf(group);
    const behind = this.medium.color(group.kind === "machine" || group.outer ? "machine-fill" : "page");
    const outline = ` stroke="${behind}" stroke-width="5" stroke-linejoin="round" paint-order="stroke"`;
    const ink = severityOf(group.marks) ?? "role";
    return this.#whole(group, [this.text(x + 10, y + 13, titleOf(group), FONT.port, ink, BOLD + outline)]);
  }

  #line(line: Line, usual: Color): string {
    const { points = [], caption } = this.layout.lines.get(line) ?? {};
    const severity = wireSeverityOf(line);
    const [path, paint] = [roundedPath(points), this.medium.color(severity ?? usual)];
    const codes = codesOf(line.marks);
    const row = ({ x, y }: ElkPoint, words: string, index: number): string => {
      const [color, weight] = index < codes.length ? [severity ?? usual, BOLD] : (["muted", ""] as const);
      return this.text(x + 4, y + 9 + index * TEXT_ROW, words, FONT.code, color, weight);
    };
    return this.#whole(line, [
      // A thin line is hard to hit.
      this.medium.wrap ? `<path class="halo" d="${path}" fill="none" stroke="transparent" stroke-width="8"/>` : "",
      `<path class="line" d="${path}" fill="none" stroke="${paint}" stroke-width="${STROKE_WIDTH[severity ?? "none"]}"${DASHES[line.kind]}/>`,
      arrowHead(points, paint),
      line.isTwoWay ? arrowHead(points.toReversed(), paint) : "",
      ...(caption ? [...codes, ...factsOn(line)].map((words, index) => row(caption, words, index)) : []),
    ]);
  }

  /** The border, with a badge on it for findings and one for what was not checked. */
  #border(box: Box): string[] {
    const { color } = this.medium;
    const [place, severity] = [this.#placeOf(box), severityOf(box.marks)];
    const stroke = ` class="border" stroke="${color(severity ?? "wire")}" stroke-width="${STROKE_WIDTH[severity ?? "none"]}"`;
    const badge = (x: number, sign: string, ink: Color, fill: Color, edge: Color): string =>
      `<circle cx="${round(x)}" cy="${round(place.y)}" r="6.5" fill="${color(fill)}" stroke="${color(edge)}"/>${this.text(x, place.y, sign, FONT.code, ink, BOLD + CENTERED)}`;
    return [
      rectangle(place, "none", stroke + (box.role === "missing" ? DASHES.episodic : "")),
      severity && !this.scene.showsPorts ? badge(place.x + 1, "!", "page", severity, severity) : "",
      box.unchecked?.length ? badge(place.x + place.width - 1, "?", "muted", "page", "wire") : "",
    ];
  }

  #plainBox(box: Box): string {
    const place = this.#placeOf(box);
    const [middle, rows] = [place.x + place.width / 2, nameRows(box, this.scene)];
    const lastRow = rows.length - (box.role ? 0 : 1);
    const heightOf = (row: number): number => place.y + place.height / 2 + (row - lastRow / 2) * TEXT_ROW;
    return this.#whole(box, [
      rectangle(place, this.medium.color(fillOf(box))),
      ...this.#border(box),
      ...rows.map((words, row) => this.text(middle, heightOf(row), words, FONT.title, "text", BOLD + CENTERED)),
      box.role ? this.text(middle, heightOf(lastRow), box.role, FONT.code, "role", CENTERED + ITALIC) : "",
    ]);
  }

  #boxWithPorts(box: Box): string {
    const { color } = this.medium;
    const place = this.#placeOf(box);
    const { y } = place;
    const [left, right] = [place.x + PADDING, place.x + place.width - PADDING];
    const port = (each: Port, x: number, more = ""): string => {
      const ink = severityOf(each.marks) ?? (this.#wired.has(each) ? "text" : "muted");
      const words = this.text(x, this.#placeOf(each).y + ROW / 2, label(each.label), FONT.port, ink, more);
      return this.medium.wrapPort?.(each, words) ?? words;
    };
    return this.#whole(box, [
      rectangle(place, color("box")),
      rectangle({ ...place, height: HEADER }, color(fillOf(box))),
      ...this.#border(box),
      this.text(left, y + HEADER / 2, label(box.label), FONT.title, "text", BOLD),
      box.role ? this.text(right, y + HEADER / 2, box.role, FONT.port, "role", RIGHT + ITALIC) : "",
      ...codesOf(box.marks).map((code, row) =>
        this.text(left, y + HEADER + (row + 0.55) * ROW, code, FONT.code, severityOf(box.marks) ?? "text", BOLD),
      ),
      ...box.inputs.map((each) => port(each, left)),
      ...box.outputs.map((each) => port(each, right, RIGHT)),
    ]);
  }
}
