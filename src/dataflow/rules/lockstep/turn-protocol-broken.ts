import { certain, examplePair } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { setFieldsUnder } from "../../../source/restyle";
import { isTruthy } from "../../dora/env";
import { unannouncedWallOutputs } from "../../lockstep/duties";
import { doneEdgesOf, participantsOf } from "../../lockstep/participants";
import { envOf, type Flow, type FlowNode, isClock } from "../../model";
import { dropIndex, indexedInsteadOf } from "../../remedies/ports";
import { announcedIn } from "../../remedies/wiring";
import { type DataflowRule, type FlowFault, onEdge, onNode } from "../../rule";
import { clock, LOCKSTEP } from "../../rule-examples";

const DONE = `      done_0: ${clock("budget-guard/turn_done")}\n`;

function* participantFaults(node: FlowNode, flow: Flow): Iterable<FlowFault> {
  const { env, mobile } = flow.policy;
  if (!isTruthy(envOf(node, env.lockstep))) return;
  for (const edge of node.inputs) {
    if (edge.port === mobile.tick || isClock(edge) || !edge.declaration) continue;
    if (edge.source.kind !== "timer" && edge.source.kind !== "logs") continue;
    yield {
      ...onEdge(edge),
      detail: `${quoted(edge.port)} carries no turn stamp, and a participant accepts that only on ${quoted(mobile.tick)}`,
      hint: `Read a timer as ${quoted(mobile.tick)}, and everything else from nodes that are in the turn.`,
      remedies: () => (indexedInsteadOf(node, mobile.tick) === edge ? dropIndex(edge) : []),
    };
  }
  const unannounced = unannouncedWallOutputs(node, flow);
  if (unannounced.length === 0) return;
  const value = [...announcedIn(envOf(node, env.wall_outputs)), ...unannounced].join(",");
  const title = `set ${quoted(`${env.wall_outputs}: ${value}`)}`;
  yield {
    ...onNode(node),
    detail: `${quoted(node.id)} sends ${names(unannounced)} on its timer, outside a turn, and stops unless its env allows that`,
    hint: `Add ${names(unannounced)} to its ${quoted(env.wall_outputs)}.`,
    remedies: () => [certain(title, setFieldsUnder(node.written.tree, "env", [[env.wall_outputs, value]]))],
  };
}

export const turnProtocolBroken: DataflowRule = {
  code: "TURN_PROTOCOL_BROKEN",
  severity: "warning",
  needs: "a bridge",
  summary: "A node in the turn would get or send a message that the turn protocol refuses",
  why:
    "The nodes stop on a second `turn_done` from one participant, on an input with no turn stamp other than `tick`, " +
    "and on an output that is sent outside a turn and is not in `AISLE_TURN_WALL_OUTPUTS`. It is a warning because " +
    "manifests do not state this: it is how the AISLE nodes behave.",
  remedy:
    "Keep one `done` edge for each participant, name a timer `tick`, and announce what a node sends on its timer.",
  examples: examplePair(LOCKSTEP, DONE, DONE + DONE.replace("done_0", "done_1")),
  *check(flow) {
    for (const node of participantsOf(flow)) yield* participantFaults(node, flow);
    for (const [node, [first, second]] of doneEdgesOf(flow)) {
      if (!first || !second || first.to !== second.to) continue;
      yield {
        ...onEdge(second),
        detail: `the barrier gets the end of turn of ${quoted(node.id)} twice, and stops at the second`,
        hint: `Remove ${quoted(second.port)}.`,
        related: [{ message: "the first", at: first.input.key }],
      };
    }
  },
};
