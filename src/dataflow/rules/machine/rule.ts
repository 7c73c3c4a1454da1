import type { RuleDoc, RuledFault } from "../../../findings/rule";
import { names } from "../../../findings/wording";
import type { Span } from "../../../source/file";
import type { Flow, Program } from "../../model";
import type { ExampleSetup, FlowFault } from "../../rule";

/** The faults that `validate` finds. A check gets them so that no cause is reported twice. */
export type FromFiles = readonly (RuledFault & FlowFault)[];

/** The places in the nodes' code at which a rule of `validate` has reported a failure. */
export function reportedFailures(code: string, fromFiles: FromFiles): Span[] {
  return fromFiles.flatMap((fault) => (fault.code === code && fault.failsAt) || []);
}

/** A check that only `preflight` runs. Each of its faults means that a node would not start. */
export interface MachineCheck {
  readonly code: string;
  check(flow: Flow, fromFiles: FromFiles): Iterable<FlowFault>;
}

/** Its `bad` example must trip it on the machine that `api/example-machine.ts` describes. */
export type MachineRule = RuleDoc<ExampleSetup> & MachineCheck;

/** The nodes that a fault concerns, and the form of a verb that fits their number. */
export function forNodes(affected: readonly { readonly program: Program }[], one: string, several: string): string {
  const ids = new Set(affected.map(({ program }) => program.node.id));
  return `${names(ids, "and", Number.POSITIVE_INFINITY)} ${ids.size > 1 ? several : one}`;
}
