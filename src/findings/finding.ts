import { type Location, locate } from "../source/file";
import { fixAmong, type Proof, type Proven } from "./proof";
import type { Details, RuledFault, Severity } from "./rule";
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

/** What both kinds of report say about a fault, beside its code and its subject. */
export interface Advice extends Details {
  hint: string;
  location: Location;
  related?: Related[];
  fix?: Fix;
  /** The code of the finding that has the same fix and is the cause of this one. */
  consequence_of?: string;
}

export interface Finding extends Advice {
  code: string;
  /** `producer/output -> consumer/port`. A finding has either this or `node`. */
  edge?: string;
  /** A node id, the graph's path, or `(registry)`. */
  node?: string;
  detail: string;
}

/** Near names are looked up for this many findings of a report. */
const MOST_LOOKUPS = 20_000;
/** Consequences repeat their cause's fix up to this many edits in all, or a wide rename would make the report quadratic. */
const MOST_REPEATED_EDITS = 50_000;

function hintFrom(best: readonly Proven[], fault: RuledFault): string {
  const titles = best.map((remedy) => remedy.title);
  const followUp = best.find((remedy) => remedy.followUp)?.followUp;
  const choice = titles.length > 1 ? `Choose one: ${titles.join("; or ")}.` : `${capitalize(titles.join(""))}.`;
  const remedy = best[0]?.adviceOnly ? `${fault.hint} This would pass: ${titles.join("; or ")}.` : choice;
  return [remedy, followUp, fault.aside].filter(Boolean).join(" ");
}

/** Turns faults into what users see, with the outcome of the proof. */
export class Presenter {
  readonly #fixes = new Map<Proven, Fix>();
  #lookups = 0;
  #repeatedEdits = 0;

  constructor(readonly proof: Proof) {}

  detail(fault: RuledFault): string {
    const near = fault.near && this.#lookups++ < MOST_LOOKUPS ? fault.near() : [];
    if (near.length === 0) return fault.detail;
    return `${fault.detail}; the nearest ${near.length > 1 ? "names are" : "name is"} ${names(near)}`;
  }

  advice(fault: RuledFault): Advice {
    const best = this.proof.best.get(fault);
    const advice: Advice = { hint: best ? hintFrom(best, fault) : fault.hint, location: locate(fault.at) };
    if (fault.related?.length) {
      advice.related = fault.related.map(({ message, at }) => ({ message, location: locate(at) }));
    }
    const proven = fixAmong(best);
    if (proven) {
      if (proven.cause !== fault) this.#repeatedEdits += proven.edits.length;
      if (proven.cause === fault || this.#repeatedEdits <= MOST_REPEATED_EDITS) advice.fix = this.#fix(proven);
      if (proven.cause !== fault) advice.consequence_of = proven.cause.code;
    }
    return { ...advice, ...fault.details };
  }

  finding(fault: RuledFault): Finding {
    return { code: fault.code, ...fault.subject, detail: this.detail(fault), ...this.advice(fault) };
  }

  #fix(proven: Proven): Fix {
    const fix = this.#fixes.get(proven) ?? {
      title: capitalize(proven.title),
      edits: proven.edits.map((edit) => ({ ...locate(edit), text: edit.text })),
    };
    this.#fixes.set(proven, fix);
    return fix;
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
