import type { Filter } from "../findings/filter";
import type { Arc } from "../graph/digraph";
import { groupBy, reachable } from "../graph/digraph";
import type { Span } from "../source/file";
import { entryOf, itemsOf, type Mapping, type Scalar, type Tree } from "../source/tree";
import type { CampaignPolicy } from "./policy";

export interface CampaignSetting {
  readonly policy: CampaignPolicy;
  readonly provider: string | undefined;
  readonly workers: number | string | undefined;
  /** Given only when the plan must exist. */
  readonly planExists: ((path: string) => boolean) | undefined;
  readonly filter: Filter;
}

/** A field as it is written, or the place where it is missing. */
export interface Slot {
  readonly name: string;
  readonly owner: Mapping | undefined;
  readonly value: Tree | undefined;
  /** Trimmed. Nothing unless the value is a string. */
  readonly text: string | undefined;
  readonly at: Span;
}

export interface Dependency {
  readonly label: string;
  /** Several share one place when they are written as one comma-separated string. */
  readonly at: Scalar;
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
  readonly tree: Mapping;
  readonly setting: CampaignSetting;
  readonly nodes: readonly CampaignNode[];
  /** The first node with each label. In `arcs` it stands for the others with its label too. */
  readonly byLabel: ReadonlyMap<string, CampaignNode>;
  readonly arcs: readonly DependencyArc[];
  readonly syntheses: readonly CampaignNode[];
  /** The syntheses, and all that they depend on. */
  readonly used: ReadonlySet<CampaignNode>;
}

const isString = (tree: Tree | undefined): tree is Scalar => tree?.kind === "scalar" && tree.isText;

/** A collection is shown by its opening bracket. */
export function placeOf(tree: Tree): Span {
  return tree.kind === "scalar" ? tree : tree.file.span(tree.start, tree.start + 1);
}

export function slot(owner: Tree, name: string): Slot {
  const value = entryOf(owner, name)?.value;
  const text = isString(value) ? value.text.trim() : undefined;
  return { name, owner: owner.kind === "mapping" ? owner : undefined, value, text, at: placeOf(value ?? owner) };
}

export function innerSlot(campaign: Mapping, outer: string, name: string): Slot {
  const owner = entryOf(campaign, outer)?.value;
  return owner ? slot(owner, name) : { ...slot(campaign, outer), name, owner: undefined };
}

function dependenciesIn(value: Tree | undefined): Dependency[] {
  if (!isString(value))
    return itemsOf(value)
      .filter(isString)
      .map((at) => ({ label: at.text.trim(), at }));
  return value.text.split(",").flatMap((piece) => (piece.trim() === "" ? [] : [{ label: piece.trim(), at: value }]));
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

export function readCampaign(tree: Mapping, setting: CampaignSetting): Campaign {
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
  const used = reachable(
    syntheses.map((node) => firstWithLabel(node, byLabel)),
    (node) => needs.get(node)?.map((arc) => arc.to) ?? [],
  );
  return { tree, setting, nodes, byLabel, arcs, syntheses, used };
}
