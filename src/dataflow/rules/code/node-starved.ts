import type { RelatedPlace } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { cycles, reachable } from "../../../graph/digraph";
import { ifKnown } from "../../../project/unknown";
import { codeOf, nodesWithCodeOf } from "../../code/code";
import { outputsSentByDora } from "../../code/ports";
import { derived, type Flow, type FlowNode } from "../../model";
import { type DataflowRule, onNode } from "../../rule";
import { examplesIn, IRRIGATION } from "../../rule-examples";

/** Where each of the nodes waits, if none of them does anything until an input arrives. */
function placesOfWaiting(nodes: readonly FlowNode[], flow: Flow): RelatedPlace[] | undefined {
  const places = [];
  for (const node of nodes) {
    for (const part of node.written.parts) {
      const at = ifKnown(codeOf(node, part, flow))?.facts.onlyReacts;
      if (!at || outputsSentByDora(node, part).length > 0) return undefined;
      places.push({ message: `${quoted(node.id)} waits here`, at });
    }
  }
  return places.length > 0 ? places.slice(0, 4) : undefined;
}

/** The loops among these nodes into which no edge leads from outside. */
function closedLoops(among: ReadonlySet<FlowNode>): FlowNode[][] {
  const nodes = [...among];
  const isStarted = ({ inputs }: FlowNode): boolean =>
    inputs.length === 0 || inputs.some(({ from }) => !from || !among.has(from));
  const fed = reachable(nodes.filter(isStarted), ({ readers }) => readers.map(({ to }) => to));
  const rest = nodes.filter((node) => !fed.has(node));
  const arcs = rest.flatMap((to) => to.inputs.map(({ from = to }) => ({ from, to })));
  return cycles(rest, arcs).flatMap(({ members }) => {
    const inside = new Set<FlowNode | undefined>(members);
    return members.every(({ inputs }) => inputs.every(({ from }) => inside.has(from))) ? [members] : [];
  });
}

/** Each node with no input, and each closed loop, whose code only reacts. */
export const starvedGroupsOf = derived((flow) => {
  const nodes = nodesWithCodeOf(flow);
  const unwired = [...nodes].filter(({ written }) => written.inputs.length === 0);
  return [...unwired.map((node) => [node]), ...closedLoops(nodes)].flatMap((members) => {
    const related = placesOfWaiting(members, flow);
    return related && members[0] ? { node: members[0], ids: members.map(({ id }) => id), related } : [];
  });
});

export const nodeStarved: DataflowRule = {
  code: "NODE_STARVED",
  severity: "warning",
  summary: "A node acts only when an input arrives, and none ever can",
  why: "The node starts and then does nothing, and every node behind it waits too.",
  remedy: "Give it an input, such as `tick: dora/timer/millis/100`. In a loop, one node must send first.",
  examples: examplesIn("irrigation", IRRIGATION, "    inputs: {tick: dora/timer/secs/1}\n", ""),
  *check(flow) {
    for (const { node, ids, related } of starvedGroupsOf(flow)) {
      if (node.written.inputs.length === 0) {
        yield {
          ...onNode(node),
          detail: `the code of ${quoted(node.id)} acts only when an input arrives, and the node has no inputs`,
          hint: "Give it an input that its code handles. A timer is written `tick: dora/timer/millis/100`.",
          related,
        };
        continue;
      }
      const who =
        ids.length > 1 ? `${names(ids)} act only on each other's outputs` : `${names(ids)} acts only on its own output`;
      yield {
        ...onNode(node),
        detail: `${who}, so nothing is ever sent`,
        hint: "Start the loop: give one node a timer or another input that its code handles, or let it send before it waits.",
        related,
        details: { members: ids },
      };
    }
  },
};
