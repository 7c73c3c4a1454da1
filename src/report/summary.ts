// The last lines of a text report.

import type { FlatFinding } from "../api/reports";
import { count } from "../findings/wording";
import { groupBy } from "../graph/digraph";
import type { Colors } from "./colors";
import type { GraphOutcome } from "./outcome";
import { printable } from "./printable";

/** One line for each code: errors first, then the commonest. */
export function formatCodeCounts(outcomes: readonly GraphOutcome[], colors: Colors): string {
  const all = outcomes.flatMap(({ graph, findings }) =>
    findings.map(({ severity, code }) => ({ label: `${severity}[${code}]`, isError: severity === "error", graph })),
  );
  const rows = [...groupBy(all, ({ label }) => label)].sort(
    ([a, inA], [b, inB]) =>
      Number(inB[0].isError) - Number(inA[0].isError) || inB.length - inA.length || (a < b ? -1 : 1),
  );
  const width = String(all.length).length + 2;
  return rows
    .map(([label, same]) => {
      const graphs = count(new Set(same.map(({ graph }) => graph)).size, "graph");
      const paint = same[0].isError ? colors.red : colors.yellow;
      return `${String(same.length).padStart(width)} ${paint(label)} in ${graphs}\n`;
    })
    .join("");
}

/** `what` names the things that were checked. A run that could not check all that it was given is not called ok. */
export function formatSummary(
  findings: readonly Pick<FlatFinding, "severity" | "fix">[],
  what: string,
  colors: Colors,
  isIncomplete = false,
): string {
  const errors = findings.filter((finding) => finding.severity === "error").length;
  const tally = [
    errors > 0 && count(errors, "error"),
    findings.length > errors && count(findings.length - errors, "warning"),
  ].filter(Boolean);
  const verdict = errors > 0 ? colors.red("failed") : isIncomplete ? colors.red("incomplete") : colors.green("ok");
  const fixable = findings.filter((finding) => finding.fix).length;
  const which = findings.length === 1 ? "It" : `${fixable} of them`;
  const advice = fixable > 0 ? `${which} can be fixed: add \`--format patch\`, and pipe that to \`git apply\`.\n` : "";
  return `${colors.bold(verdict)}: ${printable(what)}${tally.length > 0 ? `, ${tally.join(" and ")}` : ""}\n${advice}`;
}
