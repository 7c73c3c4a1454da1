import type { Campaign, CampaignNode } from "../../campaign/model";
import { field, type Scalar, scalarField } from "../../source/tree";
import { type Definition, type Mention, mentionsInList } from "./mention";

/** Each place where a campaign writes the label of a node. */
export function mentionsInCampaign({ tree, nodes, byLabel }: Campaign): Mention[] {
  const definitionOf = (node: CampaignNode | undefined): Definition | undefined =>
    node?.label.text
      ? { kind: "label", at: node.label.value as Scalar, name: node.label.text, owner: tree }
      : undefined;
  const find = (label: string): Definition | undefined => definitionOf(byLabel.get(label));
  const whole = (scalar: Scalar, of: Definition | undefined): Mention[] =>
    of ? [{ of, scalar, offset: scalar.text.indexOf(of.name) }] : [];
  const dependencies = new Map(nodes.flatMap((node) => node.dependencies).map(({ at, label }) => [at, label]));
  const barrier = scalarField(field(tree, "barrier"), "group_label");
  return [
    ...nodes.flatMap((node) => whole(node.label.value as Scalar, definitionOf(node))),
    ...[...dependencies].flatMap(([at, label]) =>
      label === at.text.trim() ? whole(at, find(label)) : mentionsInList(at, find),
    ),
    ...(barrier?.isText ? whole(barrier, find(barrier.text.trim())) : []),
  ];
}
