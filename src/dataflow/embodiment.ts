import { declarationsOf, derived } from "./model";

/** Each place where the graph names its robot, with the first node that receives it. A bridge's comes first. */
export const embodimentDeclarationsOf = derived(({ nodes, bridges, policy }) =>
  declarationsOf(policy.env.embodiment, [...bridges, ...nodes]).filter(({ value }) => value.value.kind === "scalar"),
);

/** The robot that the graph is judged for. The nodes compare the name as it is, so it is not trimmed. */
export const embodimentOf = derived((flow): string => {
  const { requestedEmbodiment, defaultEmbodiment } = flow.setting;
  const declared = embodimentDeclarationsOf(flow).find(({ value }) => !value.isExpression);
  return requestedEmbodiment ?? declared?.value.text ?? defaultEmbodiment;
});
