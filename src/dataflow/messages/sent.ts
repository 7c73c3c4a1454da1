// What each output carries. A node may pass on what it received, so messages spread along edges until none grows.
import type { Send } from "../../code/messages/facts";
import { groupBy } from "../../graph/digraph";
import { memoize } from "../../source/memo";
import type { Output } from "../dora/written-node";
import { derived, type Edge, type Flow, type FlowNode } from "../model";
import { type Behaviour, behavioursOf, reactingBehavioursOf, targetsOf } from "./behaviour";
import { either, type Message, TIMER_MESSAGE, UNKNOWN_MESSAGE } from "./message";

/** A send, with the input on which it runs. */
interface Route {
  readonly send: Send;
  readonly input: Edge | undefined;
  readonly output: Output;
}

/** Empty sends are kept apart, since they do not count beside others. */
interface Traffic {
  empty?: Message;
  full?: Message;
}

const forwards = ({ payloads, forwardsMetadata }: Send): boolean => forwardsMetadata || !!payloads?.includes("input");

function* routesOf(behaviour: Behaviour): Iterable<Route> {
  const { facts, reactions } = behaviour;
  const served = new Set<Output>();
  for (const [input, { sends }] of [[undefined, facts.own] as const, ...reactions]) {
    for (const send of sends) {
      for (const output of targetsOf(send, behaviour, input?.port)) {
        served.add(output);
        yield { send, input, output };
      }
    }
  }
  // While a graph is being written, it helps to see what an output will carry once its input is wired.
  for (const send of [...facts.named, facts.other].flatMap(({ sends }) => sends)) {
    for (const output of targetsOf(send, behaviour, undefined))
      if (!served.has(output)) yield { send, input: undefined, output };
  }
}

function messageOfSend({ payloads, keys, forwardsMetadata, at }: Send, received: Message): Message {
  const passed = payloads?.map((payload) => (payload === "input" ? received.payloads : [payload]));
  const inherited = forwardsMetadata ? received.metadata : [];
  return {
    payloads: passed?.every((each) => each !== undefined) ? passed.flat() : undefined,
    metadata: keys && inherited && new Map([...inherited, ...keys.map(({ name, values }) => [name, values] as const)]),
    sentAt: [at],
  };
}

const fingerprint = (message: Message | undefined): string =>
  JSON.stringify(message && [message.payloads, message.metadata && [...message.metadata]]);

/** What these nodes send. The sources of all that they pass on must be among them. */
function trafficAmong(nodes: readonly FlowNode[], flow: Flow): ReadonlyMap<Output, Traffic> {
  const routes = nodes.flatMap((node) => [...behavioursOf(node, "all", flow)]).flatMap((each) => [...routesOf(each)]);
  const traffic = new Map<Output, Traffic>(routes.map(({ output }) => [output, {}]));
  const forwarders = groupBy(routes, ({ send, input }) => (forwards(send) ? input?.output : undefined));
  /** Nothing, while no message has reached the input yet. */
  const received = ({ send, input }: Route): Message | undefined => {
    if (input?.source.kind === "timer") return TIMER_MESSAGE;
    const source = forwards(send) && input?.output && traffic.get(input.output);
    return source ? (source.full ? either(source.empty, source.full) : source.empty) : UNKNOWN_MESSAGE;
  };
  const waiting = new Set(routes);
  for (const route of waiting) {
    waiting.delete(route);
    const input = received(route);
    if (!input) continue;
    const message = messageOfSend(route.send, input);
    const known = traffic.get(route.output) as Traffic;
    const kind = message.payloads?.every(({ isEmpty }) => isEmpty) ? "empty" : "full";
    const before = fingerprint(known[kind]);
    known[kind] = either(known[kind], message);
    if (fingerprint(known[kind]) !== before) for (const next of forwarders.get(route.output) ?? []) waiting.add(next);
  }
  return traffic;
}

/** Nodes that pass messages on are followed together with their sources, and any other only once it is asked about. */
const trafficOf = derived((flow) => {
  const { nodes } = flow;
  const reactions = reactingBehavioursOf(flow).flatMap((each) => [...each.reactions]);
  const linked = new Set(reactions.flatMap(([{ from, to }, { sends }]) => (sends.some(forwards) ? [from, to] : [])));
  const group = nodes.filter((node) => linked.has(node));
  const groupOf = new Map(
    nodes.flatMap((node) => {
      const members = linked.has(node) ? group : [node];
      return Array.from(node.written.outputs.values(), (output) => [output, members]);
    }),
  );
  const trafficIn = memoize((members: readonly FlowNode[]) => trafficAmong(members, flow));
  return (output: Output) => trafficIn(groupOf.get(output) ?? []).get(output);
});

export function messageOfOutput(output: Output | undefined, flow: Flow): Message {
  const traffic = output && trafficOf(flow)(output);
  return traffic?.full ?? traffic?.empty ?? UNKNOWN_MESSAGE;
}

export function messageOn({ source, output }: Edge, flow: Flow): Message {
  return source.kind === "timer" ? TIMER_MESSAGE : messageOfOutput(output, flow);
}
