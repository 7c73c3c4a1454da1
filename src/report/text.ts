import { byPosition } from "../findings/finding";
import { groupBy } from "../graph/digraph";
import type { Item } from "../library/reports";
import type { Location, SourceFile } from "../source/file";
import type { Colors } from "./colors";
import { type Canvas, fixDiff, frame, gutter } from "./frame";
import { inert } from "./inert";

const placeName = ({ file, line, column }: Location): string => `${inert(file)}:${line}:${column}`;

function heading({ severity, code }: Item, colors: Colors): string {
  return colors.bold((severity === "error" ? colors.red : colors.yellow)(`${severity}[${code}]`));
}

function relatedFrames({ related = [], location }: Item, canvas: Canvas): string[] {
  const { colors, margin } = canvas;
  let file = location.file;
  return related.flatMap((place) => {
    const isElsewhere = place.location.file !== file;
    file = place.location.file;
    const lines = frame(canvas, place.location, (width) => colors.blue(`${"-".repeat(width)} ${inert(place.message)}`));
    return isElsewhere ? [`${" ".repeat(margin)}${colors.blue(":::")} ${placeName(place.location)}`, ...lines] : lines;
  });
}

function block(item: Item, consequences: readonly Item[], sources: Canvas["sources"], colors: Colors): string {
  const { location, related = [], fix, severity } = item;
  const lines = [location, ...related.map((place) => place.location), ...(fix?.edits ?? [])].map(({ line }) => line);
  const canvas = { colors, sources, margin: String(lines.reduce((a, b) => Math.max(a, b)) + (fix ? 9 : 0)).length };
  const paint = severity === "error" ? colors.red : colors.yellow;
  const subject = item.subject === location.file ? "" : ` ${inert(item.subject.slice(0, 200))}`;
  const frames = [
    ...frame(canvas, location, (width) => paint("^".repeat(width) + subject)),
    ...relatedFrames(item, canvas),
  ];
  const remark = (label: string, text: string): string =>
    `${gutter(canvas, "", "=")} ${colors.bold(`${label}:`)} ${text}`;
  return [
    `${heading(item, colors)}${colors.bold(`: ${inert(item.message)}`)}`,
    `${" ".repeat(canvas.margin)}${colors.blue("-->")} ${placeName(location)}`,
    ...(frames.length > 0 ? [gutter(canvas, ""), ...frames] : []),
    remark(fix ? "fix" : "hint", inert(item.hint)),
    ...(fix ? fixDiff(canvas, fix, location.file) : []),
    ...consequences.map((each) =>
      remark("also fixes", `${heading(each, colors)} ${placeName(each.location)}: ${inert(each.message)}`),
    ),
    "",
    "",
  ].join("\n");
}

/** Findings by position, with those that share a fix folded under their cause. */
export function formatItems(
  items: readonly Item[],
  graph: string,
  sources: ReadonlyMap<string, SourceFile>,
  colors: Colors,
): string {
  const order = byPosition(graph);
  return [...groupBy(items.toSorted(order), (item) => item.fix ?? item).values()]
    .map((group) => {
      const cause = group.find((item) => !item.consequence_of) ?? (group[0] as Item);
      return {
        location: cause.location,
        text: block(
          cause,
          group.filter((item) => item !== cause),
          sources,
          colors,
        ),
      };
    })
    .sort(order)
    .map(({ text }) => text)
    .join("");
}
