// A fault in the code is one finding, however many nodes run that code.
import { nearNames } from "../../../findings/near-names";
import type { RelatedPlace } from "../../../findings/rule";
import { names } from "../../../findings/wording";
import { groupBy } from "../../../graph/digraph";
import type { Span } from "../../../source/file";
import type { Flow } from "../../model";
import { type FlowFault, inNode, lineOf } from "../../rule";
import { type PythonNode, pythonNodesOf } from "../../start/python-nodes";

const MOST_PLACES = 10;

export interface CodeFault {
  /** What is wrong, as a clause. */
  readonly problem: string;
  /** Faults with the same cause are one finding. By default the problem is the cause. */
  readonly cause?: string | undefined;
  readonly hint: string;
  /** The place in the code that fails, for the checks of the machine to leave out. */
  readonly failsAt?: Span;
  readonly related: RelatedPlace[];
}

/** A question to put before a hint, or nothing. The edit is in the code, so it is never offered as a fix. */
export function didYouMean(word: string, known: readonly string[]): string {
  const near = nearNames(word, known).filter((name) => name !== word);
  return near.length > 0 ? `Did you mean ${names(near, "or")}? ` : "";
}

/** Each finding is placed on the first of its nodes. `outcome` is what happens to them, as in "cannot start". */
export function* faultsInCode(
  flow: Flow,
  outcome: string,
  faultsOf: (node: PythonNode) => readonly CodeFault[],
): Iterable<FlowFault> {
  const found = pythonNodesOf(flow).flatMap((node) => faultsOf(node).map((fault) => ({ node, fault })));
  for (const group of groupBy(found, ({ fault }) => fault.cause ?? fault.problem).values()) {
    const [{ node, fault }] = group;
    const ids = new Set(group.map((each) => each.node.program.node.id));
    const related = new Map(
      group.flatMap((each) => each.fault.related).map((place) => [lineOf(place.at) + place.message, place]),
    );
    yield {
      ...inNode(node.program.node, node.at),
      detail: `${names(ids)} ${outcome}: ${fault.problem}`,
      hint: fault.hint,
      failsAt: group.flatMap((each) => each.fault.failsAt ?? []),
      related: [...related.values()].slice(0, MOST_PLACES),
    };
  }
}
