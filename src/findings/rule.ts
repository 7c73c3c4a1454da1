import type { Edit } from "../source/edits";
import type { Span } from "../source/file";
import type { Commands } from "./commands";

export type Severity = "error" | "warning";

/**
 * Why the new text of a remedy is what the author meant. All but `certain` also need the change to be a slip (`slips.ts`).
 * - `spelling`: the two names are alike, and nothing else speaks for the new one.
 * - `code`: the node's code has the new name, and is known not to have the old one.
 * - `declared`: a manifest, a contract or the format has the new name, and lacks the old one.
 * - `certain`: those files or a rule leave exactly one right text, however unlike the old one it is.
 */
export type Evidence = "spelling" | "code" | "declared" | "certain";

/** A change that might remove a fault. Nobody sees it before it is proven. */
export interface Remedy {
  /** An order, without a full stop. It becomes the hint. */
  readonly title: string;
  /** What the fix is called, where the title is long. */
  readonly label?: string;
  readonly edits: readonly Edit[];
  /** With none, the remedy is a suggestion: a person may choose it, and no patch holds it. */
  readonly evidence?: Evidence | undefined;
  /** For a remedy of several edits: the one correction that they all follow from, which is then what must be a slip. */
  readonly corrects?: readonly [written: string, meant: string];
  /** For a remedy that only adds an item to a list. Any number of those are proven, and patched, in one step. */
  readonly appends?: { readonly list: object; readonly item: string; edits(items: string[]): Edit[] };
  /** Corrects a name, and so lets rules see more of the graph. The fixes for what they then find may join it. */
  readonly uncovers?: boolean;
}

export const certain = (title: string, edits: readonly Edit[]): Remedy => ({ title, edits, evidence: "certain" });
export const asCertain = (remedy: Remedy): Remedy => ({ ...remedy, evidence: "certain" });
export const asRespelling = (remedy: Remedy): Remedy => ({ ...remedy, evidence: "spelling" });
export const asSuggestion = (remedy: Remedy): Remedy => ({ ...remedy, evidence: undefined });
export const isSuggestion = ({ evidence }: Pick<Remedy, "evidence">): boolean => evidence === undefined;

export type Subject = { readonly node: string } | { readonly edge: string; readonly node?: string };

/** Facts that a finding carries for programs, beside its prose. */
export interface Details {
  /** The rule of `registry lint` that found it, for `explain`. */
  rule?: string;
  /** The edges of a cycle or of an unguarded route, in the direction that data flows. */
  path?: string[];
  /** Every node that waits for the others of a cycle. */
  members?: string[];
  /** The parts of an edge or an output, and the plan's path, for the findings on which the lab's validator has them. */
  input?: string;
  source?: string;
  output?: string;
  plan?: string;
}

export interface RelatedPlace {
  readonly message: string;
  readonly at: Span;
}

/** What a rule reports. The lazy parts cost nothing in the trial runs that prove a fix. */
export interface Fault {
  readonly subject: Subject;
  readonly at: Span;
  /** What identifies the fault across an edit, where `at` itself may be rewritten. */
  readonly anchor?: Span;
  readonly detail: string;
  /** Always true, and names no alternative: a proven remedy takes its place. */
  readonly hint: string;
  /** Stays in the hint beside a proven remedy. */
  readonly aside?: string;
  /** Faults with the same text here have one cause, which the first of them states. */
  readonly cause?: string;
  readonly related?: readonly RelatedPlace[];
  readonly severity?: Severity;
  readonly details?: Details;
  readonly near?: () => readonly string[];
  readonly remedies?: () => readonly Remedy[];
  /** Its remedy neither needs nor undoes that of any other such fault, so one trial may prove them all. */
  readonly isIndependent?: true;
}

export interface RuledFault extends Fault {
  readonly code: string;
  readonly severity: Severity;
  /** Concerns a file that is derived from the graph, so a fix may cause it. The text tells the user what to run. */
  readonly followUp?: string | undefined;
}

/** For faults that stop a check before its rules run. */
export function asErrors(found: readonly Fault[], code = "GRAPH_INVALID"): RuledFault[] {
  return found.map((fault) => ({ ...fault, code, severity: "error" }));
}

/** What `explain`, the rule reference, SARIF and the coverage audit know of a rule. */
export interface RuleDoc<Setup = unknown> {
  readonly code: string;
  readonly severity: Severity;
  readonly summary: string;
  readonly why: string;
  readonly remedy: string | ((commands: Commands) => string);
  /** `bad` must trip this rule, and `good` must pass without tripping it. */
  readonly examples: { readonly bad: string; readonly good: string; readonly setup?: Setup };
}

/** A pair of examples that differ in one place: `good`, and the same with `right` changed to `wrong`. */
export function examplePair(good: string, right: string, wrong: string): { bad: string; good: string } {
  return { good, bad: good.replace(right, () => wrong) };
}
