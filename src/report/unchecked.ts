// What no rule could judge, so that silence is not taken for a pass.
import type { Unchecked } from "../dataflow/unchecked";
import { count, series } from "../findings/wording";
import { groupBy } from "../graph/digraph";
import { nodeList } from "./machine";
import type { GraphOutcome } from "./outcome";
import { printable } from "./printable";

export function formatUnchecked(outcomes: readonly GraphOutcome[], verbose: boolean): string {
  const all = outcomes.flatMap(({ graph, unchecked }) => unchecked.map((each) => ({ graph, ...each })));
  // A pass of `preflight` says little about such nodes, so for one graph the reasons do not wait for `--verbose`.
  const isSpelledOut = ({ what }: Unchecked): boolean => what === "machine" && !verbose && outcomes.length === 1;
  const lines = [...groupBy(all.filter(isSpelledOut), ({ reason }) => reason)].map(([reason, same]) => {
    const nodes = nodeList(same.map(({ node }) => node));
    return `unchecked: ${printable(`whether ${nodes} would start: ${reason}`)}\n`;
  });
  const others = all.filter((each) => !isSpelledOut(each));
  return lines.join("") + formatEntries(others, verbose);
}

function formatEntries(all: readonly (Unchecked & { readonly graph: string })[], verbose: boolean): string {
  if (all.length === 0) return "";
  const parts = Array.from(
    groupBy(all, ({ what }) => what),
    ([what, same]) =>
      `the ${what} of ${count(new Set(same.map(({ graph, node }) => `${graph}\0${node}`)).size, "node")}`,
  );
  if (!verbose) return `unchecked: ${series(parts)}; \`--verbose\` says why\n`;
  const byReason = groupBy(all, ({ graph, node, reason }) => JSON.stringify([graph, node, reason]));
  const lines = [...byReason.values()].map((same) => {
    const { graph, node, reason } = same[0];
    const whats = series([...new Set(same.map(({ what }) => what))]);
    return `${graph}: the ${whats} of \`${node}\`: ${reason}`;
  });
  return `unchecked: ${series(parts)}\n${lines.map((line) => `  ${printable(line)}\n`).join("")}`;
}
