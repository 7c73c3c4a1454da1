// The order in which data flows through the boxes. The layout draws an edge that goes against it backwards.
import { type Box, type Group, groupsAround, type Wire } from "../../graph/diagram";
import { groupBy } from "../../graph/digraph";

/** Where a loop must be drawn backwards somewhere, that is at an episodic edge or into the simulator. */
export const mayPointBack = (wire: Wire): boolean => wire.kind !== "data" || wire.to.role === "bridge";

const READY = 2;

/**
 * Takes the boxes whose producers are all placed. In a cycle there is none, and the box with the largest share of placed
 * producers is next. The layout's limit on the number of boxes bounds this search.
 */
function producersFirst(boxes: readonly Box[], wires: readonly Wire[]): Box[] {
  const forward = wires.filter((wire) => !mayPointBack(wire) && wire.from !== wire.to);
  const incoming = groupBy(forward, ({ to }) => to);
  const outgoing = groupBy(forward, ({ from }) => from);
  const waiting = new Set(boxes.toSorted((a, b) => Number(a.role === "barrier") - Number(b.role === "barrier")));
  const readiness = (box: Box): number => {
    const producers = new Set(incoming.get(box)?.map(({ from }) => from));
    const placed = [...producers].filter((producer) => !waiting.has(producer)).length;
    if (box.role === "barrier") return -1;
    if (placed === producers.size) return READY;
    // A box that feeds none of the rest is in no cycle, so it can wait.
    return outgoing.get(box)?.some(({ to }) => waiting.has(to)) ? placed / producers.size : -0.5;
  };
  const ordered: Box[] = [];
  while (waiting.size > 0) {
    const scored = Array.from(waiting, (box) => ({ box, score: readiness(box) }));
    const best = scored.reduce((first, each) => (each.score > first.score ? each : first));
    for (const { box } of best.score === READY ? scored.filter(({ score }) => score === READY) : [best]) {
      waiting.delete(box);
      ordered.push(box);
    }
  }
  return ordered;
}

/** The members of a group stay together, at the place of the first. */
export function flowOrder(boxes: readonly Box[], wires: readonly Wire[]): Box[] {
  const ranks = new Map<Box | Group, number>();
  const ranked = producersFirst(boxes, wires).map((box, index) => {
    const path = [...groupsAround(box), box];
    for (const each of path) if (!ranks.has(each)) ranks.set(each, index);
    return { box, key: path.map((each) => ranks.get(each) ?? 0) };
  });
  const compare = (a: number[], b: number[]): number => a.map((rank, at) => rank - (b[at] ?? 0)).find(Boolean) ?? 0;
  return ranked.sort((a, b) => compare(a.key, b.key)).map(({ box }) => box);
}
