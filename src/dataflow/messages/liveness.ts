// Which outputs can ever be sent, and which unwired inputs keep the others from being sent.
import type { NamedReaction, Reaction, Send } from "../../code/messages/facts";
import { cycles, groupBy, reachable } from "../../graph/digraph";
import type { Span } from "../../source/file";
import type { Output } from "../dora/written-node";
import type { Edge, Flow } from "../model";
import { type Behaviour, reactingBehavioursOf, targetsOf } from "./behaviour";

/** Outputs that other nodes read, and that their node cannot send without an input that the graph lacks. */
export interface Blockage {
  readonly behaviour: Behaviour;
  /** Each with a place where it would be sent. */
  readonly outputs: ReadonlyMap<Output, Span>;
  readonly inputs: readonly NamedReaction[];
  /** Otherwise any one of the inputs is enough. */
  readonly needsAll: boolean;
}

/** A reaction, with the name of its input. */
type Trigger = readonly [input: string | undefined, reaction: Reaction];

/** The outputs that a node can send, as more and more inputs arrive. */
class Progress {
  readonly #arrived = new Set<Reaction>();
  readonly #changed = new Set<number>();
  #changes: Reaction["changes"] = [];
  readonly #waiting: { readonly send: Send; readonly input: string | undefined }[] = [];

  constructor(readonly behaviour: Behaviour) {}

  /** The outputs that this input lets it send. */
  arrive([input, reaction]: Trigger): [Output, Span][] {
    const isNew = !this.#arrived.has(reaction);
    this.#arrived.add(reaction);
    const isReached = ({ after }: Pick<Send, "after">): boolean => after.every((each) => this.#changed.has(each));
    const sends = reaction.sends.filter(({ echoes }) => isNew || echoes).map((send) => ({ send, input }));
    if (isNew) {
      this.#changes = [...this.#changes, ...reaction.changes];
      for (let size = -1; size < this.#changed.size; ) {
        size = this.#changed.size;
        for (const change of this.#changes) if (isReached(change)) this.#changed.add(change.variable);
      }
    }
    const tried = isNew ? [...this.#waiting.splice(0), ...sends] : sends;
    return tried.flatMap((each) => {
      const { send } = each;
      if (isReached(send))
        return targetsOf(send, this.behaviour, each.input).map((to): [Output, Span] => [to, send.at]);
      this.#waiting.push(each);
      return [];
    });
  }
}

function sendable(behaviour: Behaviour, inputs: readonly Trigger[]): Map<Output, Span> {
  const progress = new Progress(behaviour);
  const triggers: Trigger[] = [[undefined, behaviour.facts.own], ...inputs];
  return new Map(triggers.flatMap((trigger) => progress.arrive(trigger)));
}

const triggersOf = (inputs: readonly NamedReaction[]): Trigger[] => inputs.map((each) => [each.input, each]);

/** The unwired inputs that would let a node send each of the `wanted` outputs, where the `live` ones do not. */
function blockagesOf(behaviour: Behaviour, live: readonly Trigger[], wanted: readonly Output[]): Blockage[] {
  const wired = new Set(behaviour.reactions.values());
  const unwired = behaviour.facts.named.filter((reaction) => !wired.has(reaction));
  const sentWith = (inputs: readonly NamedReaction[]) => sendable(behaviour, [...live, ...triggersOf(inputs)]);
  const withAll = sentWith(unwired);
  const wakeable = wanted.filter((output) => withAll.has(output));
  if (wakeable.length === 0) return [];
  const trials = unwired.map((input) => ({
    input,
    alone: sentWith([input]),
    without: sentWith(unwired.filter((other) => other !== input)),
  }));
  const blockages = new Map<string, Blockage & { outputs: Map<Output, Span> }>();
  for (const output of wakeable) {
    const enough = trials.filter(({ alone }) => alone.has(output));
    const needsAll = enough.length === 0;
    const inputs = (needsAll ? trials.filter(({ without }) => !without.has(output)) : enough).map(({ input }) => input);
    const key = JSON.stringify([needsAll, inputs.map(({ input }) => input)]);
    const blockage = blockages.get(key) ?? { behaviour, outputs: new Map(), inputs, needsAll };
    blockage.outputs.set(output, withAll.get(output) as Span);
    if (inputs.length > 0) blockages.set(key, blockage);
  }
  return [...blockages.values()];
}

/** The outputs that cannot be sent so far. Any output of unknown code is live. */
class DeadOutputs {
  readonly #dead: Set<Output>;
  readonly #readers: ReadonlyMap<Output | undefined, readonly { progress: Progress; trigger: Trigger }[]>;

  constructor(behaviours: readonly Behaviour[]) {
    this.#dead = new Set(behaviours.flatMap(({ outputs }) => [...outputs.values()]));
    const inputs = behaviours.flatMap((behaviour) => {
      const progress = new Progress(behaviour);
      return [[undefined, behaviour.facts.own] as const, ...behaviour.reactions].map(([edge, reaction]) => {
        const source = this.has(edge?.output) ? edge?.output : undefined;
        return { progress, source, trigger: [edge?.port, reaction] as const };
      });
    });
    this.#readers = groupBy(inputs, ({ source }) => source);
    this.revive(this.#wokenBy(undefined));
  }

  has(output: Output | undefined): boolean {
    return !!output && this.#dead.has(output);
  }

  /** Takes these outputs to be live, and so also all that they wake. */
  revive(outputs: readonly Output[]): void {
    reachable(outputs, (output) => (this.#dead.delete(output) ? this.#wokenBy(output) : []));
  }

  /** With no output: what the nodes send on their own, and on the inputs that are live from the start. */
  #wokenBy(output: Output | undefined): Output[] {
    const readers = this.#readers.get(output) ?? [];
    return readers.flatMap(({ progress, trigger }) => progress.arrive(trigger).map(([sent]) => sent));
  }
}

function inputsOf({ reactions }: Behaviour, isLive: (edge: Edge) => boolean): Trigger[] {
  return [...reactions].flatMap(([edge, reaction]): Trigger[] => (isLive(edge) ? [[edge.port, reaction]] : []));
}

/** The loops of nodes that wait for each other, and for no dead output from elsewhere. */
function deadLoops(behaviours: readonly Behaviour[], dead: DeadOutputs): Behaviour[][] {
  const senders = new Map(behaviours.flatMap((each) => Array.from(each.outputs.values(), (output) => [output, each])));
  const arcs = behaviours.flatMap((to) =>
    [...to.reactions.keys()].flatMap(({ output }) =>
      output && dead.has(output) ? [{ from: senders.get(output) as Behaviour, to }] : [],
    ),
  );
  const arriving = groupBy(arcs, ({ to }) => to);
  return cycles(behaviours, arcs).flatMap(({ members }) => {
    const inside = new Set(members);
    return members.every((member) => arriving.get(member)?.every(({ from }) => inside.has(from))) ? [members] : [];
  });
}

/** One for each cause. The nodes behind a cause are judged as if it were mended. */
export function* blockagesIn(flow: Flow): Iterable<Blockage> {
  const behaviours = reactingBehavioursOf(flow);
  if (behaviours.length === 0) return;
  const dead = new DeadOutputs(behaviours);
  const read = new Set(flow.edges.flatMap(({ from, to, output }) => (from === to ? [] : [output])));
  const deadOutputsOf = ({ outputs }: Behaviour): Output[] => [...outputs.values()].filter((each) => dead.has(each));
  // These would stay dead even if every wired input arrived, so the cause lies in their own node.
  const stuck = behaviours.flatMap((behaviour) => {
    const outputs = deadOutputsOf(behaviour);
    if (outputs.length === 0) return [];
    const wired = inputsOf(behaviour, () => true);
    const sent = sendable(behaviour, wired);
    return [{ behaviour, wired, outputs: outputs.filter((output) => !sent.has(output)) }];
  });
  for (const { behaviour, wired, outputs } of stuck) {
    const wanted = outputs.filter((output) => read.has(output));
    if (wanted.length > 0) yield* blockagesOf(behaviour, wired, wanted);
  }
  dead.revive(stuck.flatMap(({ outputs }) => outputs));
  for (const members of stuck.length > 0 ? deadLoops(behaviours, dead) : []) {
    const inLoop = new Set(members.flatMap(({ reactions }) => Array.from(reactions.keys(), ({ output }) => output)));
    const isFeedback = members.length === 1;
    const starts = members.flatMap((member) => {
      const wanted = deadOutputsOf(member).filter((output) => read.has(output) && (isFeedback || inLoop.has(output)));
      return blockagesOf(
        member,
        inputsOf(member, ({ output }) => !dead.has(output)),
        wanted,
      );
    });
    yield* starts.slice(0, 1);
  }
}
