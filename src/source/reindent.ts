// The ways to indent some lines of a YAML file differently, and the tree that each would give.
import { type Edit, normalize, Revision, replace } from "./edits";
import { type SourceFile, type Span, Unreadable } from "./file";
import { enclosingLines, type Line, levelOf, linesBelow, opensBlock } from "./outline";
import type { Scalar, Tree } from "./tree";
import { parseYaml } from "./yaml";

/** Lines that move together. */
export interface Shift {
  readonly first: Line;
  readonly last: Line;
  /** Spaces to add, or to remove when negative. */
  readonly by: number;
  /** The key that the first line is then under, or the list item that it is then a key of. */
  readonly parent: Line | undefined;
  readonly isUnderKey: boolean;
  /** How far the result is from the file's usual indentation. */
  readonly unevenness: number;
  readonly edits: readonly Edit[];
}

export interface ShiftOptions {
  /** Try only one level in and one level out. */
  readonly nearestOnly: boolean;
  /** Whether a later line may be the first one that stays. */
  mayStay(line: Line): boolean;
  /** Also try to go under the line above, whose value then moves to a key of this name. */
  readonly valueKey: string | undefined;
}

const MOST_EXTENTS = 8;

/** The lines that may move with `first`: none, what it holds, or its siblings too. Each is given by its last line. */
function extents(file: SourceFile, first: Line, { mayStay }: ShiftOptions): Line[] {
  const ends = new Set([first]);
  let [last, childIndent, isInside] = [first, -1, true];
  for (const line of linesBelow(file, first.number)) {
    if (line.indent < first.indent || ends.size >= MOST_EXTENTS) break;
    if (childIndent < 0) childIndent = line.indent;
    const isSibling = line.indent === first.indent && !(isInside && line.isItem && !first.isItem && opensBlock(first));
    if ((isSibling && isInside) || (line.indent <= childIndent && mayStay(line))) ends.add(last);
    isInside &&= !isSibling;
    last = line;
  }
  return [...ends.add(last)];
}

function indents(first: Line, enclosing: readonly Line[], level: number, below: Line | undefined): number[] {
  const [above] = enclosing;
  const found = first.isItem
    ? enclosing.filter((line) => line.isItem).map((line) => line.indent)
    : enclosing.filter((line) => line.key !== undefined).map((line) => line.column);
  if (above && opensBlock(above)) {
    found.push(above.column + level);
    if (below && below.indent >= above.column) found.push(below.indent);
  }
  // The keys of a list item follow its dash.
  if (first.isItem && below && !below.isItem) found.push(below.indent - (first.column - first.indent));
  return [...new Set(found)].filter((indent) => indent >= 0 && indent !== first.indent);
}

function moved(file: SourceFile, first: Line, last: Line, by: number): Edit[] {
  const edits: Edit[] = [];
  for (let number = first.number; number <= last.number; number++) {
    const start = file.lineStart(number);
    const spaces = file.lineText(number).search(/[^ ]/);
    if (spaces >= 0 && spaces + by >= 0)
      edits.push(replace(file.span(start, start - Math.min(by, 0)), " ".repeat(Math.max(by, 0))));
  }
  return edits;
}

export function shiftsOf(file: SourceFile, first: Line, options: ShiftOptions): Shift[] {
  if (!first.isItem && first.key === undefined) return [];
  const [enclosing, level] = [enclosingLines(file, first.number), levelOf(file)];
  const [above] = enclosing;
  const [below] = linesBelow(file, first.number);
  const all = indents(first, enclosing, level, below);
  const nearest = [
    Math.max(...all.filter((indent) => indent < first.indent)),
    Math.min(...all.filter((indent) => indent > first.indent)),
  ];
  const targets = all
    .filter((indent) => !options.nearestOnly || nearest.includes(indent))
    .map((indent) => ({ indent, extra: [] as Edit[] }));
  if (options.valueKey && above?.key && /^[^[{|>]/.test(above.value) && above.column <= first.indent) {
    const [indent, colon] = [above.column + level, above.start + above.column + above.key.length];
    const text = `:${file.lineBreak}${" ".repeat(indent)}${options.valueKey}`;
    targets.push({ indent, extra: [replace(file.span(colon, colon), text)] });
  }
  return extents(file, first, options).flatMap((last) =>
    targets.map(({ indent, extra }): Shift => {
      const by = indent - first.indent;
      const parent = enclosing.find((line) => line.column < indent || (line.isItem && line.column === indent));
      const isUnderKey = parent !== undefined && parent.column < indent;
      const belowIndent = (below?.indent ?? 0) + (last === first ? 0 : by);
      const unevenness =
        (isUnderKey ? Math.abs(indent - parent.column - level) : 0) +
        (opensBlock(first) ? Math.abs(belowIndent - first.column - by - level) : 0);
      return { first, last, by, parent, isUnderKey, unevenness, edits: [...extra, ...moved(file, first, last, by)] };
    }),
  );
}

/** The tree of the file with these edits, at the places that its values have without them. */
export function parseEdited(file: SourceFile, unsorted: readonly Edit[]): Tree | undefined {
  const edits = normalize(unsorted);
  const revision = edits && new Revision(edits);
  const edited = revision?.files.get(file.path);
  const tree = edited && parseYaml(edited);
  if (!revision || !tree || tree instanceof Unreadable) return undefined;
  const placeOf = (span: Span): Span =>
    file.span(revision.offsetBefore(span.file, span.start), revision.offsetBefore(span.file, span.end));
  // The parser's nesting limit bounds this recursion.
  const placed = (value: Tree): Tree => {
    if (value.kind === "scalar") return { ...value, ...placeOf(value) };
    if (value.kind === "list") return { ...value, ...placeOf(value), items: value.items.map(placed) };
    const entries = value.entries.map((entry) => ({ key: placed(entry.key) as Scalar, value: placed(entry.value) }));
    return { ...value, ...placeOf(value), entries };
  };
  return placed(tree);
}
