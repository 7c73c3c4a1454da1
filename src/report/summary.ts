import type { FlatFinding } from "../api/reports";
import { count } from "../findings/wording";
import type { Colors } from "./colors";
import { printable } from "./printable";

/** `what` names the things that were checked. */
export function formatSummary(
  findings: readonly Pick<FlatFinding, "severity" | "fix">[],
  what: string,
  colors: Colors,
): string {
  const errors = findings.filter((finding) => finding.severity === "error").length;
  const tally = [
    errors > 0 && count(errors, "error"),
    findings.length > errors && count(findings.length - errors, "warning"),
  ].filter(Boolean);
  const verdict = errors > 0 ? colors.red("failed") : colors.green("ok");
  const fixable = findings.filter((finding) => finding.fix).length;
  const advice =
    fixable > 0 ? `${fixable} of them can be fixed: add \`--format patch\`, and pipe that to \`git apply\`.\n` : "";
  return `${colors.bold(verdict)}: ${printable(what)}${tally.length > 0 ? `, ${tally.join(" and ")}` : ""}\n${advice}`;
}
