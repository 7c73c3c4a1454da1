// The one change that gives a node all that it lacks to take part in the turn.
import { nearNames } from "../../findings/near-names";
import type { Remedy } from "../../findings/rule";
import { names, quoted, series } from "../../findings/wording";
import type { Edit } from "../../source/edits";
import { addItemsUnder, type Field, rewrite, setFieldsUnder } from "../../source/restyle";
import { envOf, type Flow, type FlowNode, isClock } from "../model";
import { dropIndex, indexedInsteadOf } from "../remedies/ports";
import {
  addClockInput,
  addressOf,
  announcedIn,
  connectClock,
  hasMisnamedOutput,
  lists,
  portsMapping,
  rewriteSource,
  spellSource,
} from "../remedies/wiring";
import { donePortsOf } from "./done-ports";
import { clockPortOf, type Duty, unannouncedWallOutputs } from "./duties";

/** Sets each key. One that is nearly there, with the right value, is respelled and not added again. */
function envEdits(node: FlowNode, fields: Field[], flow: Flow): Edit[] {
  const keys = Object.values(flow.policy.env);
  const asSet = (text: string): string => text.split(",").sort().join();
  const edits: Edit[] = [];
  const unset = fields.filter(([name, value]) => {
    const slip = [...(envOf(node, name) ? [] : (node.written.env[0]?.values() ?? []))].find(
      ({ key, text }) =>
        asSet(text) === asSet(String(value)) && !keys.includes(key.text) && nearNames(key.text, keys).includes(name),
    );
    if (slip) edits.push(rewrite(slip.key, name));
    return !slip;
  });
  return [...edits, ...setFieldsUnder(node.written.tree, "env", unset)];
}

/** Lists `signal`, the output that the turn needs of this node, and brings the env in line. */
export function outputAndEnvSteps(
  node: FlowNode,
  signal: string | undefined,
  unmet: readonly Duty[],
  flow: Flow,
): Remedy[] {
  const { env } = flow.policy;
  // An output that the env announces and the manifest has was left out of the list, not put in by mistake.
  const announced = announcedIn(envOf(node, env.turn_outputs));
  const wanted = new Set([...announced, ...(signal ? [signal] : [])]);
  const added = [...wanted].filter((name) => node.manifest?.outputs.has(name) && !lists(node, name));
  const outputs = [...node.written.outputs.keys(), ...added.map((name) => addressOf(node, name))];
  const fields: Field[] = [];
  if (unmet.includes("lockstep")) fields.push([env.lockstep, "1"]);
  if (unmet.includes("turn_node")) fields.push([env.turn_node, node.id]);
  const hasUnknownOutput = [...node.written.outputs.values()].some(({ name }) => !node.manifest?.outputs.has(name));
  const isInLine = envOf(node, env.turn_outputs) && outputs.toSorted().join() === announced.toSorted().join();
  if (!isInLine && !hasUnknownOutput) fields.push([env.turn_outputs, outputs.join(",")]);
  const wall = node.isBridge || envOf(node, env.wall_outputs) ? [] : unannouncedWallOutputs(node, flow);
  if (wall.length > 0) fields.push([env.wall_outputs, wall.join(",")]);
  return [
    { title: `list ${names(added)} in \`outputs\``, edits: addItemsUnder(portsMapping(node), "outputs", added) },
    {
      title: `set ${series(fields.map(([key, value]) => quoted(`${key}: ${value}`)))}`,
      edits: envEdits(node, fields, flow),
    },
  ];
}

function clockSteps(node: FlowNode, barrier: FlowNode, flow: Flow): Remedy[] {
  const port = clockPortOf(node, flow);
  const indexed = indexedInsteadOf(node, port);
  if (indexed) return dropIndex(indexed);
  return node.inputs.some(isClock) ? [] : [connectClock(node, port, barrier, flow.policy.turn.turn, flow)];
}

function doneSteps(node: FlowNode, barrier: FlowNode, flow: Flow): Remedy[] {
  const source = spellSource(node, flow.policy.turn.turn_done, barrier.scope);
  const port = donePortsOf(flow).get(node);
  if (port === undefined) return [];
  return [typeof port === "string" ? addClockInput(barrier, port, source, flow) : rewriteSource(port, source)];
}

export function joinTurn(node: FlowNode, unmet: readonly Duty[], flow: Flow): Remedy[] {
  if (hasMisnamedOutput(node, flow)) return [];
  const needsBarrier = unmet.includes("clock") || unmet.includes("done");
  return (needsBarrier ? flow.barriers.slice(0, 2) : [undefined]).map((barrier) => {
    const steps = [
      ...(barrier ? clockSteps(node, barrier, flow) : []),
      ...outputAndEnvSteps(node, node.isBridge ? undefined : flow.policy.turn.turn_done, unmet, flow),
      ...(barrier && unmet.includes("done") ? doneSteps(node, barrier, flow) : []),
    ].filter((step) => step.edits.length > 0);
    return {
      title: steps.map((step) => step.title).join("; "),
      label: `put ${quoted(node.id)} in the turn`,
      edits: steps.flatMap((step) => step.edits),
      evidence: "certain",
    };
  });
}
