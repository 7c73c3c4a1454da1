// Source lines with carets under them, and a fix as a small diff.
import { diffArrays } from "diff";
import stringWidth from "string-width";
import { editIn, type Fix } from "../findings/finding";
import { groupBy } from "../graph/digraph";
import { Revision } from "../source/edits";
import type { Location, SourceFile } from "../source/file";
import type { Colors } from "./colors";
import { printable } from "./printable";

/** A longer line, as in minified JSON, is cut to this many characters around the place. */
const WIDEST_LINE = 160;
const MOST_DIFF_LINES = 24;
const MOST_EDITS_SHOWN = 40;

export interface FrameContext {
  readonly colors: Colors;
  readonly sources: ReadonlyMap<string, SourceFile>;
  /** The width of the line numbers. */
  readonly margin: number;
}

const shown = (text: string): string => printable(text.replaceAll("\t", "    "));

/** A stretch of text around `focus`, split there. */
function excerpt(text: string, start: number, focus: number, end: number): { before: string; rest: number } {
  const from = end - start > WIDEST_LINE ? Math.max(start, focus - WIDEST_LINE / 2) : start;
  return {
    before: (from > start ? "…" : "") + shown(text.slice(from, focus)),
    rest: Math.min(end, from + WIDEST_LINE),
  };
}

export function gutter({ colors, margin }: Omit<FrameContext, "sources">, line: number | "", bar = "|"): string {
  return colors.blue(`${String(line).padStart(margin)} ${bar}`);
}

export function frame(context: FrameContext, location: Location, underline: (width: number) => string): string[] {
  const file = context.sources.get(location.file);
  if (!file?.text) return [];
  const { line, column, end_line, end_column } = location;
  const [start, end] = [file.offsetAt(line, column), file.lineEnd(line)];
  const { before, rest } = excerpt(file.text, file.lineStart(line), start, end);
  const markEnd = Math.min(rest, end_line === line ? file.offsetAt(line, end_column) : end);
  const marked = shown(file.text.slice(start, markEnd));
  const after = shown(file.text.slice(markEnd, rest)) + (rest < end ? "…" : "");
  return [
    `${gutter(context, line)} ${before}${marked}${after}`.trimEnd(),
    `${gutter(context, "")} ${" ".repeat(stringWidth(before))}${underline(Math.max(1, stringWidth(marked)))}`,
  ];
}

function changedLines(context: FrameContext, file: SourceFile, edits: Fix["edits"]): string[] {
  const [first, last] = [edits[0], edits.at(-1)];
  if (!first || !last) return [];
  const [start, end] = [file.lineStart(first.line), file.lineEnd(last.end_line)];
  const revised = new Revision(edits.map((edit) => editIn(file, edit))).files.get(file.path)?.text ?? "";
  const split = (text: string): string[] => text.split(/\r\n?|\n/);
  const [before, after] = [file.text.slice(start, end), revised.slice(start, end + revised.length - file.text.length)];
  const { colors } = context;
  const numbers = { removed: first.line, added: first.line };
  return diffArrays(split(before), split(after)).flatMap(({ added, removed, value }) =>
    value.flatMap((text) => {
      const number = added ? numbers.added : numbers.removed;
      numbers.removed += Number(!added);
      numbers.added += Number(!removed);
      if (!added && !removed) return [];
      const { before: lead, rest } = excerpt(text, 0, Math.min(first.column - 1, text.length), text.length);
      const line = lead + shown(text.slice(first.column - 1, rest)) + (rest < text.length ? "…" : "");
      const signed = added ? colors.green(`+ ${line}`) : colors.red(`- ${line}`);
      return `${colors.blue(String(number).padStart(context.margin))} ${signed}`;
    }),
  );
}

/** Edits on the same or on neighbouring lines make one hunk. */
function hunksOf(edits: Fix["edits"]): Fix["edits"][] {
  const hunks: Fix["edits"][] = [];
  for (const edit of edits) {
    const hunk = hunks.at(-1);
    if (hunk && edit.line <= (hunk.at(-1)?.end_line ?? 0) + 1) hunk.push(edit);
    else hunks.push([edit]);
  }
  return hunks;
}

export function fixDiff(context: FrameContext, { edits }: Fix, home: string): string[] {
  const lines = [...groupBy(edits.slice(0, MOST_EDITS_SHOWN), (edit) => edit.file)].flatMap(([name, own]) => {
    const file = context.sources.get(name);
    const heading =
      name === home ? [] : [`${" ".repeat(context.margin)}${context.colors.blue(":::")} ${printable(name)}`];
    return file ? [...heading, ...hunksOf(own).flatMap((hunk) => changedLines(context, file, hunk))] : [];
  });
  if (lines.length <= MOST_DIFF_LINES && edits.length <= MOST_EDITS_SHOWN) return lines;
  return [...lines.slice(0, MOST_DIFF_LINES), `${gutter(context, "")} … \`--format patch\` shows the rest`];
}
