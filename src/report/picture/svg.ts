import type { ElkPoint } from "elkjs";
import type { Box, Diagram, Port, Wire } from "../../graph/diagram";
import { FONT, HEADER, type Layout, layOut, PADDING, type Rectangle, ROW, widthOf } from "./layout";
import { alarmOf, codesOf, fillOf, INK, inkFor, label, markup } from "./style";

const CORNER = 7;
const MARGIN = 20;
const DASHES = { data: "", episodic: ' stroke-dasharray="7 4"', clock: ' stroke-dasharray="2 3"' };
/** Neighbouring wires differ in colour, and all wires from one node share one, so that the eye can follow them. */
const WIRE_INKS = ["#2563eb", "#0f766e", "#7c3aed", "#475569", "#0891b2", "#4d7c0f", "#a21caf"];

const round = (length: number): number => Math.round(length * 10) / 10;

function text(x: number, y: number, words: string, size: number, ink: string, more = ""): string {
  return `<text x="${round(x)}" y="${round(y + size * 0.35)}" font-size="${size}" fill="${ink}"${more}>${markup(words)}</text>`;
}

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

function drawWire(wire: Wire, usualInk: string, layout: Layout): string {
  const { points = [], caption } = layout.wires.get(wire) ?? {};
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return "";
  const alarm = alarmOf(wire);
  const ink = alarm ?? (wire.kind === "clock" ? INK.clock : usualInk);
  const angle = Math.round((Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI);
  const codes = codesOf(wire.marks).map((code, row) =>
    text((caption?.x ?? 0) + 4, (caption?.y ?? 0) + 8 + row * 13, code, FONT.code, ink, ' font-weight="bold"'),
  );
  return [
    `<path d="${roundedPath(points)}" fill="none" stroke="${ink}" stroke-width="${alarm ? 2.6 : 1.2}"${DASHES[wire.kind]}/>`,
    `<path d="M1 0L-8 -4V4Z" fill="${ink}" transform="translate(${round(tip.x)} ${round(tip.y)}) rotate(${angle})"/>`,
    ...codes,
  ].join("");
}

function drawBox(
  box: Box,
  { x, y, width, height }: Rectangle,
  wired: ReadonlySet<Port | undefined>,
  layout: Layout,
): string {
  const alarm = inkFor(box.marks);
  const outline = (fill: string, tall: number, more = ""): string =>
    `<rect x="${round(x)}" y="${round(y)}" width="${width}" height="${tall}" rx="5" fill="${fill}"${more}/>`;
  const port = (each: Port, at: number, more = ""): string =>
    text(
      at,
      layout.ports.get(each) ?? y,
      label(each.label),
      FONT.port,
      inkFor(each.marks) ?? (wired.has(each) ? INK.plain : INK.muted),
      more,
    );
  const right = ' text-anchor="end"';
  return [
    outline("#fff", height),
    outline(fillOf(box), HEADER),
    outline(
      "none",
      height,
      ` stroke="${alarm ?? INK.wire}" stroke-width="${alarm ? 2.6 : 1}"${box.role === "missing" ? DASHES.episodic : ""}`,
    ),
    text(x + PADDING, y + HEADER / 2, label(box.label), FONT.title, INK.plain, ' font-weight="bold"'),
    box.role
      ? text(x + width - PADDING, y + HEADER / 2, box.role, FONT.port, "#4b5563", `${right} font-style="italic"`)
      : "",
    ...codesOf(box.marks).map((code, row) =>
      text(x + PADDING, y + HEADER + (row + 0.55) * ROW, code, FONT.code, alarm ?? INK.plain, ' font-weight="bold"'),
    ),
    ...box.inputs.map((each) => port(each, x + PADDING)),
    ...box.outputs.map((each) => port(each, x + width - PADDING, right)),
  ].join("");
}

function legendOf({ wires }: Diagram): string {
  const has = (kind: Wire["kind"]): boolean => wires.some((wire) => wire.kind === kind);
  const parts = [
    has("episodic") && "dashed: episodic",
    has("clock") && "dotted: clock",
    wires.some((wire) => alarmOf(wire) === INK.error) && "red: a fault and its path",
  ];
  return parts.filter(Boolean).join(" · ");
}

export async function toSvg(diagram: Diagram): Promise<string> {
  const layout = await layOut(diagram);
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
  const hasFault = wires.some(alarmOf);
  const inkOf = (wire: Wire): string =>
    hasFault ? INK.wire : (WIRE_INKS[boxes.indexOf(wire.from) % WIRE_INKS.length] ?? INK.wire);
  const wired = new Set(wires.flatMap(({ fromPort, toPort }) => [fromPort, toPort]));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">`,
    `<title>${markup(title)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    text(MARGIN, 22, title, FONT.title, INK.plain, ' font-weight="bold"'),
    ...notes.map((note, row) => text(MARGIN, 42 + row * ROW, note, FONT.port, INK.error)),
    `<g transform="translate(0 ${top})">`,
    // Wires at fault are drawn last, so that they lie on top.
    ...wires
      .toSorted((a, b) => Number(!!alarmOf(a)) - Number(!!alarmOf(b)))
      .map((wire) => drawWire(wire, inkOf(wire), layout)),
    ...Array.from(layout.boxes, ([box, place]) => drawBox(box, place, wired, layout)),
    `</g>${legend ? text(MARGIN, height - 16, legend, FONT.port, INK.muted) : ""}</svg>\n`,
  ].join("\n");
}
