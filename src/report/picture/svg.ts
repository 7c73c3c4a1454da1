// The picture for a white page: every port and wire, with a title and a legend.
import type { Diagram } from "../../graph/diagram";
import { layOut } from "./layout";
import { FONT, ROW, widthOf } from "./measures";
import { BOLD, FONT_FAMILY, Painter } from "./painter";
import { fullScene, legendOf } from "./scene";
import { COLORS, label, markup } from "./style";

const MARGIN = 20;

export async function toSvg(diagram: Diagram): Promise<string> {
  const scene = fullScene(diagram);
  const layout = await layOut(scene, "wide");
  const painter = new Painter(scene, layout, { color: (name) => COLORS[name] });
  const title = label(diagram.title, 200);
  const notes = diagram.notes.map((note) => label(note, 160));
  const legend = legendOf(scene);
  const top = 36 + notes.length * ROW;
  const captions = [widthOf(title, FONT.title), ...[legend, ...notes].map((line) => widthOf(line, FONT.port))];
  const width = Math.ceil(Math.max(layout.width, ...captions.map((length) => length + 2 * MARGIN)));
  const height = Math.ceil(top + layout.height + (legend ? 30 : 12));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="${FONT_FAMILY}">`,
    `<title>${markup(title)}</title><rect width="100%" height="100%" fill="${COLORS.page}"/>`,
    painter.text(MARGIN, 22, title, FONT.title, "text", BOLD),
    ...notes.map((note, row) => painter.text(MARGIN, 42 + row * ROW, note, FONT.port, "error")),
    `<g transform="translate(0 ${top})">`,
    painter.paint(),
    `</g>${legend ? painter.text(MARGIN, height - 16, legend, FONT.port, "muted") : ""}</svg>\n`,
  ].join("\n");
}
