import { asCertain, examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { gapsOf } from "../../lockstep/cut-off";
import { meantForDonePort } from "../../lockstep/done-ports";
import { expectedSignal, mayTakePart, playsRole, type Signal } from "../../lockstep/participants";
import { type Edge, type Flow, type FlowNode, isClock, readsOutput, sourceText } from "../../model";
import { MOST_CANDIDATES } from "../../remedies/feeds";
import { rewire, spellSource } from "../../remedies/wiring";
import { type DataflowRule, type FlowFault, onEdge } from "../../rule";
import { LOCKSTEP } from "../../rule-examples";

function producersFor(edge: Edge, { role }: Signal, flow: Flow): readonly FlowNode[] {
  if (role !== "participant") return role === "bridge" ? flow.bridges : flow.barriers;
  const meant = meantForDonePort(flow).get(edge);
  return meant ? [meant] : [];
}

function tapFault(edge: Edge, tap: FlowNode, flow: Flow): FlowFault {
  const gap = gapsOf(flow).get(tap);
  const outside = `${quoted(tap.id)} is clocked, but takes no part in the turn`;
  if (!gap) {
    return {
      ...onEdge(edge),
      cause: `outside the turn: ${tap.id}`,
      detail: `${outside}: none of its outputs leads to a bridge's command or reset`,
      hint: `Wire its output to the node that should act on it. If it only observes, it needs no clock input and no \`done\` edge.`,
    };
  }
  const { reader, port, producer } = gap;
  return {
    ...onEdge(edge),
    cause: `not wired: ${reader.id}/${port}`,
    detail: `the input ${quoted(port)} of ${quoted(reader.id)} is not wired, so ${outside}`,
    hint: `Give ${quoted(reader.id)} the input ${quoted(`${port}: ${spellSource(producer, port, reader.scope)}`)}.`,
    related: [{ message: `has no ${quoted(port)} input`, at: reader.written.at }],
  };
}

/** The right source, which its producer does not list. */
function unlisted({ from, outputName }: Edge, { role, output }: Signal, flow: Flow): Partial<FlowFault> | undefined {
  if (!from || outputName !== output || !playsRole(from, role, flow) || !from.manifest?.outputs.has(output))
    return undefined;
  return {
    detail: `${quoted(from.id)} does not list ${quoted(output)}, so this clock input gets nothing`,
    hint: `Add ${quoted(output)} to the \`outputs\` of ${quoted(from.id)}.`,
  };
}

export const clockSourceInvalid: DataflowRule = {
  code: "CLOCK_SOURCE_INVALID",
  severity: "error",
  needs: "a bridge",
  summary: "A clock input reads something other than the turn's own signals",
  why:
    "The turn runs one way: the bridge's `sim_turn` to the barrier, its `turn` to each participant, their " +
    "`turn_done` to its `done`, and its `turn_commit` to the bridge. Any other source ticks out of step.",
  remedy:
    "Read the signal that belongs to the port. A node that cannot affect the bridge is a tap, and takes no clock.",
  examples: examplePair(LOCKSTEP, "turn-barrier/turn,", "table-sim/sim_turn,"),
  *check(flow) {
    for (const edge of flow.edges.filter(isClock)) {
      const { from, to, input } = edge;
      if (input.isBare && !input.source) continue;
      const wanted = expectedSignal(edge, flow);
      const isRightOutput = readsOutput(edge, wanted?.output);
      if (!to.isBridge && !to.isBarrier && !mayTakePart(to, flow)) yield tapFault(edge, to, flow);
      else if (!wanted) {
        yield {
          ...onEdge(edge),
          detail: `${quoted(edge.port)} is not a clock input of the turn`,
          hint: "Use the exact name of one of the turn's ports, or remove this input.",
        };
      } else if (!from || !isRightOutput || !playsRole(from, wanted.role, flow)) {
        const right = `a ${wanted.role}'s ${quoted(wanted.output)}`;
        const isTap = from && isRightOutput && wanted.role === "participant";
        yield {
          ...onEdge(edge),
          detail: `the clock input ${quoted(edge.port)} must read ${right}, not ${quoted(sourceText(edge))}`,
          hint: `Read ${quoted(edge.port)} from ${right}.`,
          ...(isTap ? tapFault(edge, from, flow) : unlisted(edge, wanted, flow)),
          remedies: () =>
            producersFor(edge, wanted, flow)
              .slice(0, MOST_CANDIDATES)
              .map((producer) => asCertain(rewire(edge, producer, wanted.output, flow))),
        };
      }
    }
  },
};
