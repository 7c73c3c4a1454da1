// The lines that open the text report of `preflight`: which dora and which Pythons it found.
import type { MachineReport } from "../api/reports";
import { count } from "../findings/wording";
import { groupBy } from "../graph/digraph";
import type { Colors } from "./colors";
import { printable } from "./printable";

const MOST_NODES = 6;

export function nodeList(ids: readonly string[], verbose = false): string {
  if (verbose || ids.length <= MOST_NODES) return ids.join(", ");
  return `${ids.slice(0, MOST_NODES - 1).join(", ")} and ${count(ids.length - MOST_NODES + 1, "other node")}`;
}

/** One report for each graph of a run. They all have the same dora. */
export function formatMachine(
  reports: readonly MachineReport[],
  nameOf: (path: string) => string,
  colors: Colors,
  verbose: boolean,
): string {
  const [first] = reports;
  if (!first) return "";
  const nodes = reports.flatMap((report) => Object.entries(report.nodes).map(([id, node]) => ({ id, ...node })));
  const pythons = [...groupBy(nodes, ({ python }) => python)].map(([python, same]) => {
    const ids = [...new Set(same.map(({ id }) => id))];
    return ["Python", same[0].version ?? "unknown", `${nameOf(python)}, for ${nodeList(ids, verbose)}`] as const;
  });
  const { dora } = first;
  const rows = [["dora", dora ? (dora.version ?? "unknown") : "not found", dora ? nameOf(dora.path) : ""], ...pythons];
  const width = rows.reduce((widest, [, version]) => Math.max(widest, version.length), 0);
  const lines = rows.map(([tool, version, place]) =>
    `${colors.bold(tool.padEnd("Python".length))}  ${version.padEnd(width)}  ${printable(place)}`.trimEnd(),
  );
  return `${lines.join("\n")}\n\n`;
}
