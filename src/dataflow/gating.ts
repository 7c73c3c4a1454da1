// Which edges carry only what has passed the guard.
import { memoize } from "../source/memo";
import { scalarField } from "../source/tree";
import { type Output, PRINTING_FIELDS } from "./dora/written-node";
import { derived, type Edge, type Flow, type FlowNode } from "./model";
import { isMotionPort } from "./policy";

/** A route is shown up to this many edges, so that a long chain costs no more than a short one. */
const LONGEST_ROUTE = 24;

/** What the guard prints has passed none of its checks. */
export function isPrinted({ part, name }: Output): boolean {
  return PRINTING_FIELDS.some((key) => scalarField(part.tree, key)?.text === name);
}

/** A node is gated when it has inputs and all are. Growing the set from the guard leaves each loop out of it. */
const gatedNodesOf = derived(({ nodes }): ReadonlySet<FlowNode> => {
  const gated = new Set(nodes.filter((node) => node.isGuard));
  const gatedInputs = new Map<FlowNode, number>();
  for (const node of gated) {
    for (const { to, output } of node.readers) {
      if (!output || (node.isGuard && isPrinted(output))) continue;
      const count = (gatedInputs.get(to) ?? 0) + 1;
      gatedInputs.set(to, count);
      if (count === to.inputs.length) gated.add(to);
    }
  }
  return gated;
});

export function isGated({ from, output }: Pick<Edge, "from" | "output">, flow: Flow): boolean {
  return !!from && !!output && gatedNodesOf(flow).has(from) && !(from.isGuard && isPrinted(output));
}

export function mustBeGated(node: FlowNode, port: string, { policy }: Flow): boolean {
  const moves = node.isBridge || (node.manifest?.safety_class ?? "motion") === "motion";
  return moves && !node.isGuard && isMotionPort(port, policy);
}

const firstUngatedInput = memoize(({ inputs }: FlowNode, flow: Flow) => inputs.find((edge) => !isGated(edge, flow)));

/** An ungated way into `last`, in the direction that data flows. */
export function ungatedRoute(last: Edge, flow: Flow): Edge[] {
  const route = [last];
  for (let { from, output } = last; from && output && route.length < LONGEST_ROUTE; ) {
    if (from.isGuard || route.some((edge) => edge.to === from)) break;
    const earlier = firstUngatedInput(from, flow);
    if (!earlier) break;
    route.unshift(earlier);
    ({ from, output } = earlier);
  }
  return route;
}
