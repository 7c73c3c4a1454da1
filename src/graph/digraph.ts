// Graph algorithms without recursion, each linear in the size of the graph.
import findComponents from "strongly-connected-components";

export interface Arc<N> {
  readonly from: N;
  readonly to: N;
}

/** Nodes that all reach each other, in the order given, with a shortest closed path from the first. */
export interface Cycle<N, A> {
  readonly members: N[];
  readonly cycle: NonEmpty<A>;
}

export type NonEmpty<T> = [T, ...T[]];

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, NonEmpty<T>> {
  const groups = new Map<K, NonEmpty<T>>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** The same, where an item may have no key, or several. */
export function groupByEach<T, K>(items: Iterable<T>, keysOf: (item: T) => Iterable<K>): Map<K, NonEmpty<T>> {
  const groups = new Map<K, NonEmpty<T>>();
  for (const item of items) for (const key of keysOf(item)) addTo(groups, key, item);
  return groups;
}

function addTo<T, K>(groups: Map<K, NonEmpty<T>>, key: K, item: T): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}

/** The starts and all that `next` leads to from them. */
export function reachable<N>(starts: Iterable<N>, next: (node: N) => Iterable<N>): Set<N> {
  const seen = new Set(starts);
  for (const node of seen) for (const neighbour of next(node)) seen.add(neighbour);
  return seen;
}

function shortestCycle<N, A extends Arc<N>>(members: readonly N[], outgoing: ReadonlyMap<N, A[]>): A[] {
  const inside = new Set(members);
  const arrival = new Map<N, A>();
  reachable(members.slice(0, 1), function* (node) {
    for (const arc of outgoing.get(node) ?? []) {
      if (!inside.has(arc.to) || arrival.has(arc.to)) continue;
      arrival.set(arc.to, arc);
      yield arc.to;
    }
  });
  const cycle: A[] = [];
  for (let arc = arrival.get(members[0] as N); arc; arc = arc.from === members[0] ? undefined : arrival.get(arc.from)) {
    cycle.push(arc);
  }
  return cycle.reverse();
}

/** Each node's layer: 1 with no arc into it, else 1 above the highest that feeds it. None on or after a cycle. */
export function layers<N>(nodes: Iterable<N>, arcs: readonly Arc<N>[]): Map<N, number> {
  const outgoing = groupBy(arcs, (arc) => arc.from);
  const waiting = new Map<N, number>();
  for (const { to } of arcs) waiting.set(to, (waiting.get(to) ?? 0) + 1);
  const layer = new Map<N, number>();
  for (const node of nodes) if (!waiting.has(node)) layer.set(node, 1);
  // Nodes are met in order of layer, so the last arc into a node comes from its highest feeder.
  for (const [node, depth] of layer) {
    for (const { to } of outgoing.get(node) ?? []) {
      const left = (waiting.get(to) ?? 0) - 1;
      waiting.set(to, left);
      if (left === 0) layer.set(to, depth + 1);
    }
  }
  return layer;
}

export function cycles<N, A extends Arc<N>>(nodes: readonly N[], arcs: readonly A[]): Cycle<N, A>[] {
  const outgoing = groupBy(arcs, (arc) => arc.from);
  const indexOf = new Map(nodes.map((node, index) => [node, index]));
  const successors = nodes.map((node) => (outgoing.get(node) ?? []).map((arc) => indexOf.get(arc.to) as number));
  return findComponents(successors)
    .components.filter(([first = 0, second]) => second !== undefined || successors[first]?.includes(first))
    .map((component) => component.sort((a, b) => a - b))
    .sort(([a = 0], [b = 0]) => a - b)
    .map((component) => {
      const members = component.map((index) => nodes[index] as N);
      return { members, cycle: shortestCycle(members, outgoing) as NonEmpty<A> };
    });
}
