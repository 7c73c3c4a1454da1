// One wrong indentation moves a field to another owner, and every rule that needs the field would then fail.
// So it is reported once, and the file is read as if it were corrected.
import { certain } from "../../findings/rule";
import { capitalize, count, quoted } from "../../findings/wording";
import { toData } from "../../source/data";
import type { Edit } from "../../source/edits";
import { type SourceFile, type Span, Unreadable } from "../../source/file";
import { enclosingLines, type Line, lineAt, linesBelow, opensBlock } from "../../source/outline";
import { parseEdited, type Shift, shiftsOf } from "../../source/reindent";
import { descendantsOf, type Tree } from "../../source/tree";
import { isInputOption } from "./fields";
import { isField, type Problems, problemsOf, type Reading, suitsParent } from "./misplaced";
import type { FlowFault, Site } from "./notes";

/** Each try parses the file again. The limit is in characters, so that the same file gives the same report. */
const CHARACTERS_TO_REREAD = 2 ** 20;
const MOST_TRIES = 150;

interface Tried {
  readonly shift: Shift;
  readonly reading: Reading;
  readonly problems: Problems;
}

const covers = ({ first, last }: Shift, { start }: Span | Line): boolean => first.start <= start && start <= last.end;

const holds = (tree: Tree, start: number): boolean => [...descendantsOf(tree)].some((each) => each.start === start);

class Search {
  /** The shifts that the file is read with. */
  readonly refused: Shift[] = [];
  /** dora launches the file without these, so it is still read without them. */
  readonly ignored: Shift[] = [];
  tries = 0;
  #isSpent = false;
  readonly #mostTries: number;

  constructor(
    readonly file: SourceFile,
    readonly read: (tree: Tree) => Reading | Unreadable,
  ) {
    this.#mostTries = Math.min(MOST_TRIES, CHARACTERS_TO_REREAD / file.text.length);
  }

  /** The parser stops at the wrong line, or at the first one after it that does not fit. */
  afterSyntaxError({ start }: Span): Reading | undefined {
    const number = this.file.lineOf(start);
    const enclosing = enclosingLines(this.file, number).slice(0, 3);
    const [firstSibling] = enclosing[1] ? linesBelow(this.file, enclosing[1].number) : [];
    const isOther = firstSibling && firstSibling.number !== enclosing[0]?.number;
    const lines = [lineAt(this.file, number) ?? [], enclosing, isOther ? firstSibling : []].flat();
    const best = this.#best(lines, undefined);
    if (best) this.refused.push(best.shift);
    return best?.reading;
  }

  improve(start: Reading): Reading {
    if (this.#mostTries < 1) return start;
    let [reading, problems] = [start, problemsOf(start)];
    for (const line of problems.suspects.values()) {
      if (this.#isSpent || this.tries >= this.#mostTries) break;
      if (!problems.suspects.has(line.number) || this.ignored.some((shift) => covers(shift, line))) continue;
      const best = this.#best([line], problems);
      if (!best) continue;
      if (best.problems.errors < problems.errors) {
        this.refused.push(best.shift);
        ({ reading, problems } = best);
      } else if (best.problems.errors === problems.errors && best.problems.warnings < problems.warnings) {
        this.ignored.push(best.shift);
      }
    }
    return reading;
  }

  /** The shortest shift that leaves the fewest problems, unless another is as good and means something else. */
  #best(lines: readonly Line[], before: Problems | undefined): Tried | undefined {
    const shifts = lines.flatMap((line) => {
      const valueKey = isInputOption(line.key ?? "") ? "source" : undefined;
      const mayStay = (later: Line): boolean => isField(later) || (!isField(line) && !line.isItem);
      return shiftsOf(this.file, line, { nearestOnly: before !== undefined, mayStay, valueKey });
    });
    // Trying only some could pick the wrong one.
    this.#isSpent = this.tries + shifts.length > this.#mostTries;
    if (this.#isSpent) return undefined;
    this.tries += Math.max(1, shifts.length);
    const compare = (a: Tried, b: Tried): number =>
      a.problems.errors - b.problems.errors ||
      a.problems.warnings - b.problems.warnings ||
      Math.abs(a.shift.by) - Math.abs(b.shift.by) ||
      a.shift.unevenness - b.shift.unevenness;
    const size = ({ shift }: Tried): number => shift.edits.length;
    const [best, ...others] = shifts
      .flatMap((shift) => this.#try(shift, before !== undefined) ?? [])
      .sort((a, b) => compare(a, b) || size(a) - size(b));
    if (!best) return undefined;
    const meaning = ({ reading }: Tried): string => JSON.stringify(toData(reading.tree));
    return others.some((other) => compare(best, other) === 0 && meaning(other) !== meaning(best)) ? undefined : best;
  }

  #try(shift: Shift, parsed: boolean): Tried | undefined {
    const { file } = this;
    const { first, last } = shift;
    const edits: Edit[] = [...this.refused, shift].flatMap((each) => each.edits);
    const tree = parseEdited(file, edits);
    // A line may also have become part of the text above it.
    const reading = tree && holds(tree, first.start + first.column) ? this.read(tree) : undefined;
    if (!reading || reading instanceof Unreadable || !suitsParent(shift, reading, parsed)) return undefined;
    const problems = problemsOf(reading);
    const [below] = linesBelow(file, last.number);
    // A line that is left behind shows that more should have moved. One further out has a fault of its own.
    const end = below && below.indent >= first.indent ? below : last;
    const notes = [...reading.notes.of("GRAPH_INVALID"), ...reading.notes.of("FIELD_IGNORED")];
    const isStillWrong =
      notes.some(({ at }) => file.lineOf(at.start) === first.number) ||
      [...problems.suspects.keys()].some((number) => number >= first.number && number <= end.number);
    return isStillWrong ? undefined : { shift, reading, problems };
  }
}

function indentationFault(shift: Shift, { nodes, tree: { file } }: Reading, site: Site): FlowFault {
  const { first, last, by, parent, isUnderKey, edits } = shift;
  const start = first.start + first.column;
  const name = first.isItem ? "this list item" : quoted(first.key ?? "");
  const owner = enclosingLines(file, first.number).find((line) => line.column < first.indent);
  const wrongOwner =
    owner && !first.isItem && opensBlock(owner) && owner.number !== parent?.number ? owner.key : undefined;
  let detail = `${name} is indented under an input that has no \`source\` key`;
  if (by < 0) detail = `${name} is indented too far${wrongOwner ? `, so it is under ${quoted(wrongOwner)}` : ""}`;
  if (by > 0)
    detail = `${name} is not indented enough${isUnderKey && parent?.key ? `: it belongs under ${quoted(parent.key)}` : ""}`;
  const lines = last === first ? "this line" : `lines ${first.number} to ${last.number}`;
  const steps = [
    edits[0] && edits[0].start < first.start ? `write the source of ${quoted(parent?.key ?? "")} as \`source: …\`` : "",
    by > 0 ? `indent ${lines} by ${count(by, "more space")}` : "",
    by < 0 ? `indent ${lines} by ${count(-by, "space")} less` : "",
  ];
  const title = steps.filter(Boolean).join(", and ");
  const node = nodes.findLast(({ tree }) => tree.start <= start);
  const id = node && (parent || first.isItem) && (site.within ? `${site.within.id}.${node.id}` : node.id);
  return {
    subject: id ? { node: id } : site.subject,
    within: site.within,
    at: file.span(start, start + (first.key ?? first.value).length),
    detail,
    hint: `${capitalize(title)}.`,
    remedies: () => [certain(title, edits)],
  };
}

/** `written` is the file as it stands, or its syntax error. Gives that error back when no indentation explains it. */
export function correctIndentation(
  file: SourceFile,
  written: Reading | Unreadable,
  read: (tree: Tree) => Reading | Unreadable,
  site: Site,
): { reading: Reading; charactersParsed: number } | Unreadable {
  const search = new Search(file, read);
  const start = written instanceof Unreadable ? (search.afterSyntaxError(written.at) ?? written) : written;
  if (start instanceof Unreadable) return start;
  const reading = search.improve(start);
  const faults = (shifts: readonly Shift[]): FlowFault[] =>
    shifts.map((shift) => indentationFault(shift, reading, site));
  reading.notes.explain("GRAPH_INVALID", faults(search.refused), () => false);
  reading.notes.explain("FIELD_IGNORED", faults(search.ignored), ({ at }) =>
    search.ignored.some((shift) => covers(shift, at)),
  );
  return { reading, charactersParsed: search.tries * file.text.length };
}
