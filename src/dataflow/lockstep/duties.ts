// What a node must have to take part in the turn, and the one change that gives it all of that.
import { nearNames } from "../../findings/near-names";
import type { Remedy } from "../../findings/rule";
import { names, quoted, series } from "../../findings/wording";
import type { Edit } from "../../source/edits";
import { addItemsUnder, type Field, rewrite, setFieldsUnder } from "../../source/restyle";
import { isTruthy } from "../dora/env";
import { envOf, type Flow, type FlowNode, isClock } from "../model";
import {
  addClockInput,
  addressOf,
  announcedOutputs,
  connectClock,
  hasMisspeltOutput,
  lists,
  portsHome,
  rewriteSource,
  spellSource,
} from "../remedies/wiring";
import { donePortsOf } from "./done-ports";
import { doneEdgesOf } from "./participants";

export type Duty = "clock" | "turn_done" | "done" | "lockstep" | "turn_node" | "turn_outputs";

function announcesOutputs(node: FlowNode, flow: Flow): boolean {
  const value = envOf(node, flow.policy.env.turn_outputs);
  const { outputs } = node.written;
  const announced = new Set(announcedOutputs(value?.text ?? ""));
  return !!value && announced.size === outputs.size && [...announced].every((name) => outputs.has(name));
}

export function unmetDuties(node: FlowNode, flow: Flow): Duty[] {
  const { env, turn } = flow.policy;
  const unmet: Duty[] = [];
  if (!node.isBridge) {
    if (node.inputs.filter(isClock).length !== 1) unmet.push("clock");
    if (!lists(node, turn.turn_done) || !node.manifest?.outputs.has(turn.turn_done)) unmet.push("turn_done");
    if (!doneEdgesOf(flow).has(node)) unmet.push("done");
    if (envOf(node, env.turn_node)?.text !== node.id) unmet.push("turn_node");
  }
  if (!isTruthy(envOf(node, env.lockstep))) unmet.push("lockstep");
  if (!announcesOutputs(node, flow)) unmet.push("turn_outputs");
  return node.written.outputsAreKnown ? unmet : unmet.filter((duty) => duty !== "turn_done" && duty !== "turn_outputs");
}

export function describeDuty(duty: Duty, node: FlowNode, flow: Flow): string {
  const { env, turn } = flow.policy;
  if (duty === "clock") return `exactly one clock input (it has ${node.inputs.filter(isClock).length})`;
  if (duty === "done") return `an edge from its ${quoted(turn.turn_done)} to a barrier's ${quoted(turn.done)}`;
  if (duty === "turn_done") {
    return `the output ${quoted(turn.turn_done)}${node.manifest?.outputs.has(turn.turn_done) ? "" : " in its manifest"}`;
  }
  const wanted = {
    lockstep: "`1`",
    turn_node: "its id",
    turn_outputs: `its outputs (${names(node.written.outputs.keys())})`,
  };
  const value = envOf(node, env[duty]);
  const now = value
    ? ` (it is ${quoted(value.text)}${value.isExpression ? ", which the graph does not attest" : ""})`
    : "";
  return `${quoted(env[duty])} set to ${wanted[duty]}${now}`;
}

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

function outputAndEnvRemedies(node: FlowNode, unmet: readonly Duty[], flow: Flow): Remedy[] {
  const { env, turn } = flow.policy;
  // An output that the env announces and the manifest has was left out of the list, not put in by mistake.
  const announced = announcedOutputs(envOf(node, env.turn_outputs)?.text ?? "");
  const wanted = new Set([...announced, ...(node.isBridge ? [] : [turn.turn_done])]);
  const added = [...wanted].filter((name) => node.manifest?.outputs.has(name) && !lists(node, name));
  const outputs = [...node.written.outputs.keys(), ...added.map((name) => addressOf(node, name))];
  const fields: Field[] = [];
  if (unmet.includes("lockstep")) fields.push([env.lockstep, "1"]);
  if (unmet.includes("turn_node")) fields.push([env.turn_node, node.id]);
  if (outputs.toSorted().join() !== announced.toSorted().join() || !envOf(node, env.turn_outputs)) {
    fields.push([env.turn_outputs, outputs.join(",")]);
  }
  return [
    { title: `list ${names(added)} in \`outputs\``, edits: addItemsUnder(portsHome(node), "outputs", added) },
    {
      title: `set ${series(fields.map(([key, value]) => quoted(`${key}: ${value}`)))}`,
      edits: envEdits(node, fields, flow),
    },
  ];
}

function doneRemedies(node: FlowNode, barrier: FlowNode, flow: Flow): Remedy[] {
  const source = spellSource(node, flow.policy.turn.turn_done, barrier.scope);
  const port = donePortsOf(flow).get(node);
  if (port === undefined) return [];
  return [typeof port === "string" ? addClockInput(barrier, port, source, flow) : rewriteSource(port, source)];
}

export function joinTurn(node: FlowNode, unmet: readonly Duty[], flow: Flow): Remedy[] {
  const { turn } = flow.policy;
  if (hasMisspeltOutput(node)) return [];
  const needsBarrier = unmet.includes("clock") || unmet.includes("done");
  const clockPort = [...(node.manifest?.inputs ?? [])].find(([, { is_clock }]) => is_clock)?.[0] ?? turn.turn;
  return (needsBarrier ? flow.barriers.slice(0, 2) : [undefined]).map((barrier) => {
    const steps = [
      ...(barrier && !node.inputs.some(isClock) ? [connectClock(node, clockPort, barrier, turn.turn, flow)] : []),
      ...outputAndEnvRemedies(node, unmet, flow),
      ...(barrier && unmet.includes("done") ? doneRemedies(node, barrier, flow) : []),
    ].filter((step) => step.edits.length > 0);
    return { title: steps.map((step) => step.title).join("; "), edits: steps.flatMap((step) => step.edits) };
  });
}
