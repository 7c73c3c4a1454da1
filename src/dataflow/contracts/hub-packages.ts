import { scalarField } from "../../source/tree";
import { FIELD_VERSIONS } from "../dora/differences";
import { parseHubReference } from "../dora/hub-reference";
import { derived, type FlowNode, usesField } from "../model";
import type { HubAnswer } from "./hub/resolve";

/** For each `hub` node whose reference is well formed. */
export const hubPackagesOf = derived((flow): ReadonlyMap<FlowNode, HubAnswer> => {
  const answers = new Map<FlowNode, HubAnswer>();
  if (!usesField(flow, "hub") || !flow.dora.knows(FIELD_VERSIONS.node, "hub")) return answers;
  const resolve = (require("./hub/resolve") as typeof import("./hub/resolve")).hubResolver(flow);
  for (const node of flow.nodes) {
    const reference = parseHubReference(scalarField(node.written.tree, "hub")?.text ?? "");
    if (reference) answers.set(node, resolve(reference, node.id));
  }
  return answers;
});
