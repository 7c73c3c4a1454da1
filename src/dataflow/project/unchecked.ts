import { isUnknown } from "../../project/unknown";
import { uncheckedCode } from "../code";
import type { Flow } from "../model";
import { hubPackagesOf } from "./hub-packages";
import { sourceOf } from "./sources";

/** Something about a node that no rule could judge. */
export interface Unchecked {
  node: string;
  what: "program" | "inputs" | "outputs" | "contract";
  reason: string;
}

/** In the order of the nodes. */
export function uncheckedOf(flow: Flow): Unchecked[] {
  const unchecked: Unchecked[] = uncheckedCode(flow);
  for (const node of flow.nodes) {
    const hub = hubPackagesOf(flow).get(node);
    if (hub?.kind === "unknown") unchecked.push({ node: node.id, what: "contract", reason: hub.reason });
    for (const part of node.written.parts) {
      const source = sourceOf(node, part, flow);
      if (isUnknown(source)) unchecked.push({ node: node.id, what: "program", reason: source.reason });
    }
  }
  const order = new Map(flow.nodes.map(({ id }, index) => [id, index]));
  const distinct = new Map(unchecked.map((each) => [`${each.node}\0${each.what}\0${each.reason}`, each]));
  return [...distinct.values()].sort((a, b) => (order.get(a.node) ?? 0) - (order.get(b.node) ?? 0));
}
