import type { EnvValue } from "./dora/env";
import { derived, envOf, type FlowNode } from "./model";

/** Each place where the graph names its robot, with the first node that receives it. A bridge's comes first. */
export const embodimentDeclarationsOf = derived(({ nodes, bridges, policy }) => {
  const declarations = new Map<EnvValue, FlowNode>();
  for (const node of [...bridges, ...nodes]) {
    const value = envOf(node, policy.env.embodiment);
    if (value?.value.kind === "scalar" && !declarations.has(value)) declarations.set(value, node);
  }
  return Array.from(declarations, ([value, node]) => ({ value, node }));
});

/** The robot that the graph is judged for. The nodes compare the name as it is, so it is not trimmed. */
export const embodimentOf = derived((flow): string => {
  const { requestedEmbodiment, defaultEmbodiment } = flow.setting;
  const declared = embodimentDeclarationsOf(flow).find(({ value }) => !value.isExpression);
  return requestedEmbodiment ?? declared?.value.text ?? defaultEmbodiment;
});
