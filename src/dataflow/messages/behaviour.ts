// A node's code joined with its place in the graph: what it does on its own, and for each wired input.
import { type MessageFacts, type Need, type Reaction, reactionTo, type Send } from "../../code/messages/facts";
import { fits, isPattern } from "../../code/names";
import { messagesOf } from "../../code/stored-facts";
import { groupBy } from "../../graph/digraph";
import { ifKnown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import { codeOf, nodesWithCodeOf } from "../code/code";
import { outputsSentByDora } from "../code/ports";
import type { Output, Part } from "../dora/written-node";
import { derived, type Edge, type Flow, type FlowNode } from "../model";

/** A node or an operator whose code was followed. */
export interface Behaviour {
  readonly node: FlowNode;
  readonly part: Part;
  readonly facts: MessageFacts;
  readonly reactions: ReadonlyMap<Edge, Reaction>;
  /** The listed outputs that only the code sends, by name. */
  readonly outputs: ReadonlyMap<string, Output>;
}

/** `all`, or only the code whose work for each input is known. Other code needs nothing, and waits for no input. */
type Which = "all" | "reacting";

function messageFactsOf(node: FlowNode, part: Part, which: Which, flow: Flow): MessageFacts | undefined {
  const code = ifKnown(codeOf(node, part, flow));
  if (!code || code.isStartedByHand || code.facts.problem) return undefined;
  return which === "all" ? messagesOf(code.source, flow.setting.files) : code.facts.messages;
}

export function* behavioursOf(node: FlowNode, which: Which, flow: Flow): Iterable<Behaviour> {
  const inputs = groupBy(node.inputs, ({ input }) => input.part);
  const outputs = groupBy(node.written.outputs.values(), ({ part }) => part);
  for (const part of node.written.parts) {
    const facts = messageFactsOf(node, part, which, flow);
    if (!facts) continue;
    const reactions = new Map<Edge, Reaction>();
    for (const edge of inputs.get(part) ?? []) {
      const reaction = reactionTo(edge.port, facts);
      if (reaction) reactions.set(edge, reaction);
    }
    if (reactions.size < (inputs.get(part)?.length ?? 0)) continue;
    const printed = outputsSentByDora(node, part);
    const sent = outputs.get(part)?.filter(({ name }) => !printed.includes(name)) ?? [];
    yield { node, part, facts, reactions, outputs: new Map(sent.map((output) => [output.name, output])) };
  }
}

export const reactingBehavioursOf = derived((flow): readonly Behaviour[] =>
  [...nodesWithCodeOf(flow)].flatMap((node) => [...behavioursOf(node, "reacting", flow)]),
);

const outputsFitting = memoize(
  (pattern: string, { outputs }: Behaviour) => [...outputs.values()].filter(({ name }) => fits(pattern, name)),
  (pattern, behaviour) => [behaviour, pattern],
);

/** The outputs that a send may go to. */
export function targetsOf(
  { output, echoes }: Send,
  behaviour: Behaviour,
  input: string | undefined,
): readonly Output[] {
  const name = echoes ? (input ?? output) : output;
  if (isPattern(name)) return outputsFitting(name, behaviour);
  const target = behaviour.outputs.get(name);
  return target ? [target] : [];
}

/** What the reader's code demands of each message on this edge. */
export function needsOf({ to, input, port }: Edge, flow: Flow): readonly Need[] {
  const facts = messageFactsOf(to, input.part, "reacting", flow);
  return (facts && reactionTo(port, facts)?.needs) ?? [];
}
