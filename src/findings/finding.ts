import type { Edit } from "../source/edits";
import { type Location, locate, type SourceFile } from "../source/file";
import { memoize } from "../source/memo";
import { fixAmong, type Proof, type Proven } from "./proof";
import { type Details, isSuggestion, type RuledFault, type Severity } from "./rule";
import { capitalize, names } from "./wording";

export interface Related {
  message: string;
  location: Location;
}

/** Edits that were applied in memory and shown to remove the finding without a new error. They never overlap. */
export interface Fix {
  title: string;
  edits: (Location & { text: string })[];
}

/** An edit of a fix, with offsets into its file again. */
export function editIn(file: SourceFile, { line, column, end_line, end_column, text }: Fix["edits"][number]): Edit {
  return { file, start: file.offsetAt(line, column), end: file.offsetAt(end_line, end_column), text };
}

/** What both kinds of report say about a fault, beside its code and its subject. */
export interface Advice extends Details {
  hint: string;
  location: Location;
  related?: Related[];
  /** Safe to apply unread. */
  fix?: Fix;
  /** Edits of which a person may choose one. The hint names them, and no patch holds them. */
  suggestions?: Fix[];
  /** The code of the finding that is the cause of this one. Its fix removes both. */
  consequence_of?: string;
  /** The `location` of that finding. */
  cause_location?: Location;
}

export interface Finding extends Advice {
  code: string;
  /** `producer/output -> consumer/port`. A finding has this or `node`, and a few have both. */
  edge?: string;
  /** A node id, the graph's path, or `(registry)`. */
  node?: string;
  detail: string;
}

/** Near names are looked up for this many findings of a report. */
const MOST_LOOKUPS = 20_000;
/** A consequence repeats a fix of its cause up to this size. A wide rename would make the report quadratic. */
const MOST_REPEATED_EDITS = 4;
/** A consequence repeats a hint of its cause up to this length. */
const LONGEST_REPEATED_HINT = 100;

const joinSentences = (...sentences: (string | undefined)[]): string => sentences.filter(Boolean).join(" ");

function hintFrom(best: readonly Proven[], fault: RuledFault): string {
  const titles = best.map((remedy) => remedy.title);
  const followUp = best.find((remedy) => remedy.followUp)?.followUp;
  const choices = titles.join("; or ");
  if (best.some(isSuggestion)) {
    const general = fault.hint.replace(`${capitalize(choices)}.`, "").trim();
    return joinSentences(general, `Suggestion, if you meant that: ${choices}.`, followUp);
  }
  return joinSentences(
    titles.length > 1 ? `Choose one: ${choices}.` : `${capitalize(choices)}.`,
    followUp,
    fault.aside,
  );
}

/** Turns faults into what users see, with the outcome of the proof. */
export class Presenter {
  readonly #locate = memoize((fault: RuledFault): Location => locate(fault.at));
  readonly #fix = memoize(
    ({ title, label = title, edits }: Proven): Fix => ({
      title: capitalize(label),
      edits: edits.map((edit) => ({ ...locate(edit), text: edit.text })),
    }),
  );
  /** The first fault that was shown with the same cause. */
  readonly #firstWithCause = memoize(
    (fault: RuledFault) => fault,
    (fault) => [fault.cause ?? fault],
  );
  #lookups = 0;

  constructor(readonly proof: Proof) {}

  detail(fault: RuledFault): string {
    const near = fault.near && this.#lookups++ < MOST_LOOKUPS ? fault.near() : [];
    if (near.length === 0) return fault.detail;
    return `${fault.detail}; the nearest ${near.length > 1 ? "names are" : "name is"} ${names(near)}`;
  }

  advice(fault: RuledFault): Advice {
    const best = this.proof.best.get(fault);
    const advice: Advice = { hint: best ? hintFrom(best, fault) : fault.hint, location: this.#locate(fault) };
    if (fault.related?.length) {
      advice.related = fault.related.map(({ message, at }) => ({ message, location: locate(at) }));
    }
    const proven = fixAmong(best);
    const cause = proven?.cause ?? this.#firstWithCause(fault);
    const shown = (best ?? [])
      .filter((remedy) => remedy.cause === fault || remedy.edits.length <= MOST_REPEATED_EDITS)
      .map((remedy) => this.#fix(remedy));
    if (shown[0]) Object.assign(advice, proven ? { fix: shown[0] } : { suggestions: shown });
    if (cause !== fault) {
      const place = this.#locate(cause);
      advice.consequence_of = cause.code;
      advice.cause_location = place;
      if (proven && advice.hint.length > LONGEST_REPEATED_HINT) advice.hint = `Apply the fix of line ${place.line}.`;
    }
    return { ...advice, ...fault.details };
  }

  finding(fault: RuledFault): Finding {
    return { code: fault.code, ...fault.subject, detail: this.detail(fault), ...this.advice(fault) };
  }
}

/** Orders findings by position, those in the graph's own file first. */
export function byPosition(graph: string): (a: { location: Location }, b: { location: Location }) => number {
  return ({ location: a }, { location: b }) => {
    if (a.file === b.file) return a.line - b.line || a.column - b.column;
    return a.file === graph || (b.file !== graph && a.file < b.file) ? -1 : 1;
  };
}

export function sortedFindings(
  faults: readonly RuledFault[],
  proof: Proof,
  first: string,
): Record<`${Severity}s`, Finding[]> {
  const presenter = new Presenter(proof);
  const withSeverity = (severity: Severity): Finding[] =>
    faults
      .filter((fault) => fault.severity === severity)
      .map((fault) => presenter.finding(fault))
      .sort(byPosition(first));
  return { errors: withSeverity("error"), warnings: withSeverity("warning") };
}
