import { field, scalarField } from "../../source/tree";
import { FIELD_VERSIONS } from "../dora/differences";
import { parseHubReference } from "../dora/hub-reference";
import { derived, type FlowNode } from "../model";
import type { HubAnswer } from "./hub/resolve";

/** For each `hub` node whose reference is well formed. */
export const hubPackagesOf = derived((flow): ReadonlyMap<FlowNode, HubAnswer> => {
  const answers = new Map<FlowNode, HubAnswer>();
  const nodes = flow.nodes.filter(({ written }) => field(written.tree, "hub"));
  if (nodes.length === 0 || !flow.dora.knows(FIELD_VERSIONS.node, "hub")) return answers;
  const resolve = (require("./hub/resolve") as typeof import("./hub/resolve")).hubResolver(flow);
  for (const node of nodes) {
    const reference = parseHubReference(scalarField(node.written.tree, "hub")?.text ?? "");
    if (reference) answers.set(node, resolve(reference, node.id));
  }
  return answers;
});
