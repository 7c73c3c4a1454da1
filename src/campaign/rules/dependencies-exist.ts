import { nearNames } from "../../findings/near-names";
import { respelling } from "../../findings/respelling";
import type { Remedy } from "../../findings/rule";
import { certain } from "../../findings/rule";
import { isSlip } from "../../findings/slips";
import { describe, names, quoted } from "../../findings/wording";
import { groupByEach } from "../../graph/digraph";
import { replace } from "../../source/edits";
import { memoize } from "../../source/memo";
import { isNull, itemsOf } from "../../source/tree";
import { type Dependency, placeOf, slot } from "../fields";
import type { Campaign } from "../model";
import { type CampaignRule, passingUnless, setTo, type TargetFault } from "../rule";
import { examples } from "../rule-examples";

export const dependenciesExist: CampaignRule = {
  code: "CR010",
  severity: "error",
  summary: "`depends_on` is malformed, or names a label that no node has",
  why: "The node would wait for a result that never comes, or run without it.",
  remedy: "Write `depends_on` as a list of the labels of other nodes.",
  examples: examples('["read_logs"]', '["read_log"]'),
  check: (campaign) => passingUnless(faultsIn(campaign), "nodes", "each dependency is the label of a node"),
};

function correction({ label, at }: Dependency, meant: string, { byLabel }: Campaign): Remedy {
  // Slips in one comma-separated string share a place, so they are fixed together.
  const correct = (piece: string): string => {
    const written = piece.trim();
    const [only, second] = written === label ? [meant] : byLabel.has(written) ? [] : nearNames(written, byLabel);
    return only && !second && (written === label || isSlip(written, only)) ? piece.replace(written, () => only) : piece;
  };
  const text = at.text.trim() === label ? meant : at.text.split(",").map(correct).join(",");
  return respelling({ ...at, text: at.text.trim() }, text, "spelling");
}

function* faultsIn(campaign: Campaign): Iterable<TargetFault> {
  const { nodes, byLabel } = campaign;
  const uses = memoize(() => groupByEach(nodes, (node) => node.dependencies.map(({ label }) => label)));
  const remedies = (dependency: Dependency): Remedy[] =>
    nearNames(dependency.label, byLabel).flatMap((meant) => {
      // When several nodes agree on a name and none uses the label, the label is the slip.
      const label = uses().get(dependency.label)?.[1] && !uses().has(meant) ? byLabel.get(meant)?.label : undefined;
      return label ? setTo(label, dependency.label, "spelling") : [correction(dependency, meant, campaign)];
    });
  for (const { name, tree, dependencies } of nodes) {
    const { value } = slot(tree, "depends_on");
    for (const item of value?.kind === "list" ? itemsOf(value) : value ? [value] : []) {
      if (item.kind === "scalar" && item.isText) continue;
      yield {
        at: placeOf(item),
        detail: `\`depends_on\` of ${quoted(name)} ${item === value ? "is" : "holds"} ${describe(item)}, where labels belong`,
        hint: 'Write it as a list of strings, such as `["read_logs"]`, or as one comma-separated string.',
        remedies: () =>
          item === value && isNull(item) ? [certain("write `[]` for no dependency", [replace(item, "[]")])] : [],
      };
    }
    for (const dependency of dependencies.filter(({ label }) => !byLabel.has(label))) {
      yield {
        at: dependency.at,
        detail: `${quoted(name)} depends on ${quoted(dependency.label)}, but no node has that label`,
        hint: `Add that node, or depend on one that exists: ${names(byLabel.keys(), "or")}.`,
        near: () => nearNames(dependency.label, byLabel),
        remedies: () => remedies(dependency),
      };
    }
  }
}
