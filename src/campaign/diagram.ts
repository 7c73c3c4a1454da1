import type { RuledFault } from "../findings/rule";
import { type Box, type Diagram, emptyBox, fewMarks, type Wire } from "../graph/diagram";
import { groupBy } from "../graph/digraph";
import { memoize } from "../source/memo";
import { ROLES } from "./format";
import type { Campaign, CampaignNode } from "./model";

/** Arrows follow the results, from a node to those that depend on it. */
export function campaignDiagram({ nodes, byLabel }: Campaign, faults: readonly RuledFault[]): Omit<Diagram, "title"> {
  const unplaced = new Set(faults);
  const byStart = groupBy(faults, (fault) => fault.at.start);
  const take = memoize((start: number): RuledFault[] => {
    const found = byStart.get(start) ?? [];
    for (const fault of found) unplaced.delete(fault);
    return fewMarks(found);
  });
  const onPaths = new Set(faults.flatMap((fault) => fault.details?.path ?? []));
  const roleOf = ({ role }: CampaignNode) => ROLES.find((each) => each === role.text) as Box["role"];
  const boxes = new Map<CampaignNode | string, Box>(
    nodes.map((node) => [node, { ...emptyBox(node.name, roleOf(node), node.label.at), whole: node.tree }]),
  );
  const wires: Wire[] = [];
  for (const node of nodes) {
    const to = boxes.get(node) as Box;
    for (const { label, at } of node.dependencies) {
      const known = byLabel.get(label);
      const from = boxes.get(known ?? label) ?? emptyBox(label, "missing", at);
      boxes.set(known ?? label, from);
      const onPath = onPaths.has(`${label} -> ${node.name}`);
      // The labels of one comma-separated string share a place.
      const marks = take(at.start).filter((fault) => (fault.details?.path ? onPath : !known));
      wires.push({ from, to, at, kind: "data", marks, onPath });
    }
    const starts = [node.tree.start, ...node.tree.entries.flatMap(({ key, value }) => [key.start, value.start])];
    to.marks = starts.flatMap((start) => (byStart.get(start)?.some((fault) => unplaced.has(fault)) ? take(start) : []));
  }
  return { boxes: [...boxes.values()], wires, notes: [...unplaced].map(({ code, detail }) => `${code}: ${detail}`) };
}
