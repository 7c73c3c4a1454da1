import type { FlatFinding } from "../api/reports";
import { names, series } from "../findings/wording";
import { groupBy } from "../graph/digraph";
import type { Location } from "../source/file";
import type { Cause } from "./causes";
import type { Colors } from "./colors";
import { type FrameContext, fixDiff, frame, gutter } from "./frame";
import { printable } from "./printable";

/** More are summed up by their codes. */
const MOST_CONSEQUENCES = 3;
const MOST_FILES = 50;
const MOST_GRAPHS = 8;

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

/** Causes that would read the same, apart from their place, have the same key. */
function keyOf({ finding, consequences }: Cause, graph: string): string {
  const { severity, code, message, hint, related = [], location } = finding;
  const elsewhere = related
    .map((place) => place.location.file)
    .filter((file) => file !== graph && file !== location.file);
  const others = consequences.map((each) => [each.severity, each.code]);
  return JSON.stringify([severity, code, message, hint, elsewhere, others]);
}

function remark(context: Pick<FrameContext, "colors" | "margin">, label: string, text: string): string {
  return `${gutter(context, "", "=")} ${context.colors.bold(`${label}:`)} ${text}`;
}

function consequenceLines({ finding, consequences }: Cause, context: FrameContext, listsAll: boolean): string[] {
  const { colors } = context;
  const label = finding.fix ? "also fixes" : "same cause";
  if (listsAll || consequences.length <= MOST_CONSEQUENCES) {
    return consequences.map((each) =>
      remark(context, label, `${heading(each, colors)} ${placeName(each.location)}: ${printable(each.message)}`),
    );
  }
  const counts = Array.from(
    groupBy(consequences, (each) => heading(each, colors)),
    ([kind, same]) => `${same.length} ${kind}`,
  );
  return [remark(context, label, `${series(counts)}; \`--verbose\` lists them`)];
}

function causeLines(cause: Cause, context: FrameContext, listsAll: boolean): string[] {
  const { finding } = cause;
  const { location, fix, severity } = finding;
  const { colors } = context;
  const paint = severity === "error" ? colors.red : colors.yellow;
  const subject = finding.subject === location.file ? "" : ` ${printable(finding.subject.slice(0, 200))}`;
  const frames = [
    ...frame(context, location, (width) => paint("^".repeat(width) + subject)),
    ...relatedFrames(finding, context),
  ];
  return [
    `${heading(finding, colors)}${colors.bold(`: ${printable(finding.message)}`)}`,
    `${" ".repeat(context.margin)}${colors.blue("-->")} ${placeName(location)}`,
    ...(frames.length > 0 ? [gutter(context, ""), ...frames] : []),
    remark(context, fix ? "fix" : "hint", printable(finding.hint)),
    ...(fix ? fixDiff(context, fix, location.file) : []),
    ...consequenceLines(cause, context, listsAll),
  ];
}

function marginFor({ location, related = [], fix }: FlatFinding): number {
  const lines = [location, ...related.map((place) => place.location), ...(fix?.edits ?? [])].map(({ line }) => line);
  return String(lines.reduce((a, b) => Math.max(a, b)) + (fix ? 9 : 0)).length;
}

/** A cause as it is shown, and each place and graph that has it. */
interface Block {
  readonly lines: readonly string[];
  readonly margin: number;
  readonly places: Map<string, Location>;
  readonly graphs: Set<string>;
}

function otherPlaceLines({ places, graphs, margin }: Block, colors: Colors, listsAll: boolean): string[] {
  const [, ...others] = places.values();
  const lines = [...groupBy(others, ({ file }) => file).values()].map(([first, ...rest]) => {
    const more = rest.length > 0 ? `, and at ${rest.map(({ line, column }) => `${line}:${column}`).join(", ")}` : "";
    return remark({ colors, margin }, "also at", placeName(first) + more);
  });
  if (!listsAll && lines.length > MOST_FILES + 1) {
    const rest = lines.splice(MOST_FILES);
    lines.push(remark({ colors, margin }, "also at", `${rest.length} more files; \`--verbose\` lists them`));
  }
  // A fault in a module or a manifest has one place, however many graphs use that file.
  const files = new Set(Array.from(places.values(), ({ file }) => file));
  const users = [...graphs].filter((graph) => !files.has(graph));
  if (users.length > 1) lines.push(remark({ colors, margin }, "affects", printable(names(users, "and", MOST_GRAPHS))));
  return lines;
}

/** The findings of a run: by graph and position, each under its cause, and a cause that repeats shown once. */
export class FindingList {
  readonly #blocks = new Map<string, Block>();

  constructor(
    readonly colors: Colors,
    readonly listsAll = false,
  ) {}

  add(causes: readonly Cause[], graph: string, sources: FrameContext["sources"]): this {
    for (const cause of causes) {
      const [key, margin] = [keyOf(cause, graph), marginFor(cause.finding)];
      const block = this.#blocks.get(key) ?? {
        lines: causeLines(cause, { colors: this.colors, sources, margin }, this.listsAll),
        margin,
        places: new Map(),
        graphs: new Set(),
      };
      this.#blocks.set(key, block);
      block.places.set(placeName(cause.finding.location), cause.finding.location);
      block.graphs.add(graph);
    }
    return this;
  }

  format(): string {
    const blocks = [...this.#blocks.values()];
    return blocks
      .map((block) => `${[...block.lines, ...otherPlaceLines(block, this.colors, this.listsAll)].join("\n")}\n\n`)
      .join("");
  }
}
