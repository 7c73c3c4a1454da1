import type { CodeFacts } from "../../code/facts";
import type { Source } from "../../code/source";

/** A program in which a dora node or operator was found. */
export interface Code {
  readonly source: Source;
  readonly facts: CodeFacts;
  /** Its env and arguments are not those of the graph, so what it sends and needs is not known. */
  readonly isStartedByHand?: boolean;
}

/** What would help where a file was not read or not understood. */
export const FOR_UNREAD_CODE = "correct or simplify that code";
