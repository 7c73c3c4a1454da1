import type { FlatFinding } from "../api/reports";
import { byPosition } from "../findings/finding";
import { groupBy } from "../graph/digraph";

/** A finding, with the others that follow from it. */
export interface Cause {
  readonly finding: FlatFinding;
  readonly consequences: readonly FlatFinding[];
}

/** One graph's findings by position, each under its cause. */
export function causesAmong(findings: readonly FlatFinding[], graph: string): Cause[] {
  const order = byPosition(graph);
  // Two findings may stand at one place, so the key is the very object that a consequence names.
  const causes = new Map(findings.filter((each) => !each.cause_location).map((each) => [each.location, each]));
  const groups = groupBy(findings.toSorted(order), (each) => causes.get(each.cause_location ?? each.location) ?? each);
  return Array.from(groups, ([finding, group]) => ({
    finding,
    consequences: group.filter((each) => each !== finding),
  })).sort((a, b) => order(a.finding, b.finding));
}

/** Leaves the warnings out. Where one is the cause of errors, the first of those takes over its fix. */
export function errorsOnly(causes: readonly Cause[]): Cause[] {
  return causes.flatMap(({ finding, consequences }) => {
    const [first, ...rest] = [finding, ...consequences].filter(({ severity }) => severity === "error");
    const remedy = finding.fix && { hint: finding.hint, fix: finding.fix };
    return first ? [{ finding: { ...first, ...remedy }, consequences: rest }] : [];
  });
}

/** Each finding with the fix that removes it, which a report gives in full only on the cause. */
export function findingsOf(causes: readonly Cause[]): FlatFinding[] {
  return causes.flatMap(({ finding, consequences }) => [
    finding,
    ...consequences.map((each) => (finding.fix ? { ...each, fix: finding.fix } : each)),
  ]);
}
