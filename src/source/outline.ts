// The lines of a YAML file by their indentation, for text that does not parse, or parses as something that was not meant.
import type { SourceFile } from "./file";

/** A line that is neither blank nor a comment. Columns count from 0. */
export interface Line {
  readonly number: number;
  readonly start: number;
  readonly end: number;
  readonly indent: number;
  /** Where its content starts: after the dash, if it starts a list item. */
  readonly column: number;
  readonly isItem: boolean;
  readonly key: string | undefined;
  /** What follows the key, or else the dash, without a comment. */
  readonly value: string;
}

/** A whole graph may be on one line. */
const CHARACTERS_TO_READ = 1000;
const PARTS = /^( *)(- +)?(?:([\w./-]+):(?: +|$))?/;

export function lineAt(file: SourceFile, number: number): Line | undefined {
  const text = file.lineText(number).slice(0, CHARACTERS_TO_READ);
  if (/^\s*(#|$)/.test(text)) return undefined;
  const [lead = "", { length: indent } = "", dash = "", key] = PARTS.exec(text) ?? [];
  const value = (text.slice(lead.length).split(/(?:^| )#/, 1)[0] ?? "").trim();
  const start = file.lineStart(number);
  return { number, start, end: file.lineEnd(number), indent, column: indent + dash.length, isItem: !!dash, key, value };
}

export function* linesAbove(file: SourceFile, number: number): Generator<Line, undefined> {
  for (let each = number - 1; each >= 1; each--) {
    const line = lineAt(file, each);
    if (line) yield line;
  }
}

export function* linesBelow(file: SourceFile, number: number): Generator<Line, undefined> {
  const last = file.lineOf(file.text.length);
  for (let each = number + 1; each <= last; each++) {
    const line = lineAt(file, each);
    if (line) yield line;
  }
}

/** A key whose value is on the next lines. */
export const opensBlock = ({ key, value }: Line): boolean => key !== undefined && /^(&\S+)?$/.test(value);

/** The line before this one, and each line that encloses that one, innermost first. */
export function enclosingLines(file: SourceFile, number: number): Line[] {
  const lines: Line[] = [];
  for (const line of linesAbove(file, number)) {
    const inner = lines.at(-1);
    // A list may stand at the indentation of its key.
    if (!inner || line.indent < inner.indent || (inner.isItem && !line.isItem && line.indent === inner.indent))
      lines.push(line);
    if (line.column === 0) break;
  }
  return lines;
}

const LINES_TO_SAMPLE = 200;

/** The spaces that this file usually gives to one level. */
export function levelOf(file: SourceFile): number {
  const votes = new Map([[2, 1]]);
  let above: Line | undefined;
  for (const line of linesBelow(file, 0)) {
    if (line.number > LINES_TO_SAMPLE) break;
    const step = above && opensBlock(above) ? line.indent - above.column : 0;
    if (step > 0) votes.set(step, (votes.get(step) ?? 0) + 1);
    above = line;
  }
  return [...votes].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}
