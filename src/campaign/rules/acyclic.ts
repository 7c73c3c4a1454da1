import { names, quoted } from "../../findings/wording";
import { cycles } from "../../graph/digraph";
import { ROLES } from "../format";
import type { Campaign, CampaignNode } from "../model";
import { type CampaignRule, passingUnless, type TargetFault } from "../rule";
import { examples } from "../rule-examples";

export const acyclic: CampaignRule = {
  code: "CR012",
  severity: "error",
  summary: "Nodes depend on each other in a cycle",
  why: "Each waits for the next, so none starts and the campaign never ends.",
  remedy: "Remove the dependency that points from an earlier step to a later one.",
  examples: examples('"role": "probe"', '"role": "probe", "depends_on": ["diagnosis"]'),
  check: (campaign) => passingUnless(faultsIn(campaign), "nodes", "there is no cycle"),
};

const stageOf = (node: CampaignNode): number => ROLES.indexOf(node.role.text ?? "");

function* faultsIn({ nodes, arcs }: Campaign): Iterable<TargetFault> {
  for (const { members, cycle } of cycles(nodes, arcs)) {
    const [first] = cycle;
    const suspect = cycle.find(({ from, to }) => stageOf(from) < stageOf(to)) ?? first;
    const labels = members.map((node) => node.name);
    const way = [first.from.name, ...cycle.map(({ to }) => to.name)].join(" -> ");
    const others =
      members.length > cycle.length ? `; all the nodes that wait are ${names(labels, "and", Infinity)}` : "";
    const example = others ? "" : `, such as that of ${quoted(suspect.from.name)} on ${quoted(suspect.to.name)}`;
    yield {
      at: suspect.at,
      anchor: first.from.label.at,
      detail: `these nodes wait for each other in a cycle: ${way}${others}`,
      hint: `Remove one dependency from ${others ? "each cycle among them" : "the cycle"}${example}.`,
      related: cycle
        .filter((arc) => arc !== suspect)
        .slice(0, 8)
        .map(({ at }) => ({ message: "part of the cycle", at })),
      details: { path: cycle.map(({ from, to }) => `${to.name} -> ${from.name}`).reverse(), members: labels },
    };
  }
}
