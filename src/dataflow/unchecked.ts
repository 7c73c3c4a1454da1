// What no rule could judge, so that silence is not mistaken for a pass.
import { isUnknown } from "../project/unknown";
import { codeOf } from "./code/code";
import { type PortUse, readOutputsOf, useOfInput, useOfOutput } from "./code/ports";
import { FOR_UNREAD_CODE } from "./code/program";
import { hubPackagesOf } from "./contracts/read-by-dora";
import type { Part } from "./dora/written-node";
import type { Flow, FlowNode } from "./model";

/** Something about a node that no rule could judge. */
export interface Unchecked {
  node: string;
  what: "program" | "inputs" | "outputs" | "contract" | "machine";
  reason: string;
}

type Note = (what: Unchecked["what"], reason: string | undefined) => void;

const FOR_OPEN_NAMES = {
  inputs: "compare each input's id with a literal, in code that the project holds",
  outputs: "send each output under a literal name, in code that the project holds",
};

const firstReasonIn = (uses: readonly PortUse[]): string | undefined =>
  uses.find((use) => use.is === "unknown")?.reason;

function noteCode(node: FlowNode, part: Part, flow: Flow, note: Note): void {
  const code = codeOf(node, part, flow);
  if (isUnknown(code)) {
    note("program", code.reason);
    return;
  }
  const inputs = node.inputs.filter(({ input }) => input.part === part);
  const outputs = [...readOutputsOf(node).keys()].filter((output) => output.part === part);
  const noteWithHelp = (what: "program" | "inputs" | "outputs", reason: string | undefined): void => {
    const help = what === "program" || code.facts.problem ? FOR_UNREAD_CODE : FOR_OPEN_NAMES[what];
    note(what, reason && `${reason}; ${help}`);
  };
  noteWithHelp("program", code.source.unread[0]?.reason);
  noteWithHelp("inputs", firstReasonIn(inputs.map((edge) => useOfInput(edge, flow))));
  noteWithHelp("outputs", firstReasonIn(outputs.map((output) => useOfOutput(node, output, flow))));
}

/** In the order of the nodes. */
export function uncheckedOf(flow: Flow): Unchecked[] {
  const distinct = new Map<string, Unchecked>();
  for (const node of flow.nodes) {
    const note: Note = (what, reason) => {
      if (reason !== undefined) distinct.set(`${node.id}\0${what}\0${reason}`, { node: node.id, what, reason });
    };
    const hub = hubPackagesOf(flow).get(node);
    if (hub?.kind === "unknown") note("contract", hub.reason);
    for (const part of node.written.parts) noteCode(node, part, flow, note);
  }
  return [...distinct.values()];
}
