import { count } from "../findings/wording";
import type { Item } from "../library/reports";
import type { Colors } from "./colors";
import { inert } from "./inert";

/** `what` names the things that were checked. */
export function formatSummary(items: readonly Pick<Item, "severity" | "fix">[], what: string, colors: Colors): string {
  const errors = items.filter((item) => item.severity === "error").length;
  const tally = [
    errors > 0 && count(errors, "error"),
    items.length > errors && count(items.length - errors, "warning"),
  ].filter(Boolean);
  const verdict = errors > 0 ? colors.red("failed") : colors.green("ok");
  const fixable = items.filter((item) => item.fix).length;
  const advice =
    fixable > 0 ? `${fixable} of them can be fixed: add \`--format patch\`, and pipe that to \`git apply\`.\n` : "";
  return `${colors.bold(verdict)}: ${inert(what)}${tally.length > 0 ? `, ${tally.join(" and ")}` : ""}\n${advice}`;
}
