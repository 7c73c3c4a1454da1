import type { Filter } from "../findings/filter";
import { type Arc, groupBy, reachable } from "../graph/digraph";
import { entryOf, itemsOf, type Mapping, type Scalar, type Tree } from "../source/tree";
import { readDraft } from "./draft";
import type { Correction } from "./draft-shapes";
import { type Dependency, dependenciesIn, type Slot, slot } from "./fields";
import type { CampaignPolicy } from "./policy";

export interface CampaignSetting {
  readonly policy: CampaignPolicy;
  readonly provider: string | undefined;
  readonly workers: number | string | undefined;
  /** Given only when the plan must exist. */
  readonly planExists: ((path: string) => boolean) | undefined;
  readonly filter: Filter;
}

export interface CampaignNode {
  /** The label, or `nodes[3]` without one. */
  readonly name: string;
  readonly tree: Mapping;
  readonly label: Slot;
  readonly role: Slot;
  readonly dependencies: readonly Dependency[];
}

/** From a node to one that it depends on. */
export interface DependencyArc extends Arc<CampaignNode> {
  readonly at: Scalar;
}

export interface Campaign {
  readonly written: Mapping;
  /** Each is a rejection, so the tree of a campaign that passes has just what is written. */
  readonly corrections: readonly Correction[];
  /** With the corrections made. */
  readonly tree: Mapping;
  readonly setting: CampaignSetting;
  readonly nodes: readonly CampaignNode[];
  /** The first node with each label. In `arcs` it also represents later nodes with that label. */
  readonly byLabel: ReadonlyMap<string, CampaignNode>;
  readonly arcs: readonly DependencyArc[];
  readonly syntheses: readonly CampaignNode[];
  /** The syntheses, and all that they depend on. */
  readonly used: ReadonlySet<CampaignNode>;
}

function readNode(tree: Tree, index: number): CampaignNode[] {
  if (tree.kind !== "mapping") return [];
  const label = slot(tree, "label");
  const dependencies = dependenciesIn(entryOf(tree, "depends_on")?.value);
  return [{ name: label.text || `nodes[${index}]`, tree, label, role: slot(tree, "role"), dependencies }];
}

export function firstWithLabel(node: CampaignNode, byLabel: Campaign["byLabel"]): CampaignNode {
  return byLabel.get(node.label.text ?? "") ?? node;
}

export function readCampaign(written: Mapping, setting: CampaignSetting): Campaign {
  const { tree, corrections } = readDraft(written);
  const nodes = itemsOf(entryOf(tree, "nodes")?.value).flatMap(readNode);
  const byLabel = new Map<string, CampaignNode>();
  for (const node of nodes) if (node.label.text && !byLabel.has(node.label.text)) byLabel.set(node.label.text, node);
  const arcs = nodes.flatMap((node) =>
    node.dependencies.flatMap(({ label, at }) => {
      const to = byLabel.get(label);
      return to ? [{ from: firstWithLabel(node, byLabel), to, at }] : [];
    }),
  );
  const syntheses = nodes.filter((node) => node.role.text === "synthesis");
  const needs = groupBy(arcs, (arc) => arc.from);
  const starts = syntheses.map((node) => firstWithLabel(node, byLabel));
  const used = reachable(starts, (node) => needs.get(node)?.map((arc) => arc.to) ?? []);
  return { written, corrections, tree, setting, nodes, byLabel, arcs, syntheses, used };
}
