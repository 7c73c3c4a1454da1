import type { FlatFinding } from "../api/reports";
import { byPosition } from "../findings/finding";
import { groupBy } from "../graph/digraph";
import type { Location, SourceFile } from "../source/file";
import type { Colors } from "./colors";
import { type FrameContext, fixDiff, frame, gutter } from "./frame";
import { printable } from "./printable";

const placeName = ({ file, line, column }: Location): string => `${printable(file)}:${line}:${column}`;

function heading({ severity, code }: FlatFinding, colors: Colors): string {
  return colors.bold((severity === "error" ? colors.red : colors.yellow)(`${severity}[${code}]`));
}

function relatedFrames({ related = [], location }: FlatFinding, context: FrameContext): string[] {
  const { colors, margin } = context;
  let file = location.file;
  return related.flatMap((place) => {
    const isElsewhere = place.location.file !== file;
    file = place.location.file;
    const lines = frame(context, place.location, (width) =>
      colors.blue(`${"-".repeat(width)} ${printable(place.message)}`),
    );
    return isElsewhere ? [`${" ".repeat(margin)}${colors.blue(":::")} ${placeName(place.location)}`, ...lines] : lines;
  });
}

function block(
  finding: FlatFinding,
  consequences: readonly FlatFinding[],
  sources: FrameContext["sources"],
  colors: Colors,
): string {
  const { location, related = [], fix, severity } = finding;
  const lines = [location, ...related.map((place) => place.location), ...(fix?.edits ?? [])].map(({ line }) => line);
  const context = { colors, sources, margin: String(lines.reduce((a, b) => Math.max(a, b)) + (fix ? 9 : 0)).length };
  const paint = severity === "error" ? colors.red : colors.yellow;
  const subject = finding.subject === location.file ? "" : ` ${printable(finding.subject.slice(0, 200))}`;
  const frames = [
    ...frame(context, location, (width) => paint("^".repeat(width) + subject)),
    ...relatedFrames(finding, context),
  ];
  const remark = (label: string, text: string): string =>
    `${gutter(context, "", "=")} ${colors.bold(`${label}:`)} ${text}`;
  return [
    `${heading(finding, colors)}${colors.bold(`: ${printable(finding.message)}`)}`,
    `${" ".repeat(context.margin)}${colors.blue("-->")} ${placeName(location)}`,
    ...(frames.length > 0 ? [gutter(context, ""), ...frames] : []),
    remark(fix ? "fix" : "hint", printable(finding.hint)),
    ...(fix ? fixDiff(context, fix, location.file) : []),
    ...consequences.map((each) =>
      remark("also fixes", `${heading(each, colors)} ${placeName(each.location)}: ${printable(each.message)}`),
    ),
    "",
    "",
  ].join("\n");
}

/** Findings by position, with those that share a fix folded under their cause. */
export function formatFindings(
  findings: readonly FlatFinding[],
  graph: string,
  sources: ReadonlyMap<string, SourceFile>,
  colors: Colors,
): string {
  const order = byPosition(graph);
  return [...groupBy(findings.toSorted(order), (finding) => finding.fix ?? finding).values()]
    .map((group) => {
      const cause = group.find((finding) => !finding.consequence_of) ?? (group[0] as FlatFinding);
      return {
        location: cause.location,
        text: block(
          cause,
          group.filter((finding) => finding !== cause),
          sources,
          colors,
        ),
      };
    })
    .sort(order)
    .map(({ text }) => text)
    .join("");
}
