// Which dora judged the graphs of a run, and why.
import type { DataflowReport } from "../api/reports";
import { count, series } from "../findings/wording";
import { groupBy } from "../graph/digraph";
import { printable } from "./printable";

type ChosenDora = NonNullable<DataflowReport["dora"]>;

const MOST_SOURCES = 2;
const SOURCES = new Map([
  ["flag", "from `--dora`"],
  ["config", "from the config"],
  ["default", "as no pin of 0.3.5 or later was found"],
]);

export function formatDora(chosen: readonly ChosenDora[]): string {
  const byVersion = [...groupBy(chosen, ({ version }) => version)].sort(([, a], [, b]) => b.length - a.length);
  const parts = byVersion.map(([version, same]) => {
    const sources = [...groupBy(same, ({ from }) => from)].sort(([, a], [, b]) => b.length - a.length);
    const named = sources.slice(0, MOST_SOURCES).map(([from]) => SOURCES.get(from) ?? `from ${from}`);
    const others = sources.length - named.length;
    const why = series(others > 0 ? [...named, count(others, "other file")] : named);
    const graphs = byVersion.length > 1 ? ` for ${count(same.length, "graph")}` : "";
    return `${version.includes(".") ? version : `${version}.x`}${graphs}, ${why}`;
  });
  return parts.length > 0 ? `dora: ${printable(parts.join("; "))}\n` : "";
}
