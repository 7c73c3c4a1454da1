// What may be written in a place of a dataflow.

import { basename } from "node:path";
import type { Scope } from "../dataflow/dora/expand";
import { NODE_KINDS } from "../dataflow/dora/fields";
import { suitsKind } from "../dataflow/dora/node-kinds";
import { spellTimer } from "../dataflow/dora/sources";
import { BINDING } from "../dataflow/dora/wires";
import type { Output } from "../dataflow/dora/written-node";
import { embodimentOf } from "../dataflow/embodiment";
import { isGated, mustBeGated } from "../dataflow/gating";
import { expectedSignal, playsRole } from "../dataflow/lockstep/participants";
import { fitsInput, summaryOf, summaryText } from "../dataflow/messages";
import { type Message, TIMER_MESSAGE, UNKNOWN_MESSAGE } from "../dataflow/messages/message";
import { messageOfOutput } from "../dataflow/messages/sent";
import { type Edge, envOf, type Flow, type FlowNode, isClock } from "../dataflow/model";
import { mayRead } from "../dataflow/privileges";
import { misfit } from "../dataflow/registry/launchable";
import { isTickSchema } from "../dataflow/remedies/feeds";
import { isWired } from "../dataflow/remedies/ports";
import { lists } from "../dataflow/remedies/wiring";
import type { Span } from "../source/file";
import { entryOf } from "../source/tree";
import type { Element } from "./element";
import type { FlowFile } from "./flows";
import { knownNames, type NodeName } from "./program";

export type Offer = readonly [label: string, detail: string | undefined];

/** These are offered first. */
const USUAL_FIELDS = ["id", "path", "inputs", "outputs", "build", "env"];

interface Candidate {
  /** As a node of the scope writes it. */
  readonly source: string;
  readonly from: FlowNode;
  readonly output: Output;
}

/** The outputs of a scope's own nodes, and of the modules that it uses. */
function* outputsIn(scope: Scope, flow: Flow): Iterable<Candidate> {
  for (const from of flow.nodes.filter((node) => node.scope === scope)) {
    for (const output of from.written.outputs.values())
      yield { source: `${from.written.id}/${output.address}`, from, output };
  }
  for (const { id, written } of flow.moduleNodes.filter((node) => node.scope === scope)) {
    for (const [name, origin] of flow.modules.get(id) ?? []) {
      const from = origin && flow.byId.get(origin.node);
      const output = origin && from?.written.outputs.get(origin.address);
      if (from && output) yield { source: `${written.id}/${name}`, from, output };
    }
  }
}

/** What the reader's code can take comes first, and what it surely cannot comes last. */
function rankOf(message: Message, edge: Edge, flow: Flow): number {
  return [true, undefined, false].indexOf(fitsInput(message, edge, flow));
}

/** The sources that the wiring rules would let pass, by those rules' own tests. */
function sourcesFor(edge: Edge, flow: Flow): Offer[] {
  const { to, port, declaration, sourceScope } = edge;
  const { registry } = flow.setting;
  const needsGuard = registry && mustBeGated(to, port, flow);
  const signal = isClock(edge) && flow.bridges.length > 0 ? expectedSignal(edge, flow) : undefined;
  const offers: { offer: Offer; rank: number }[] = [];
  const add = (message: Message, ...offer: Offer) => offers.push({ offer, rank: rankOf(message, edge, flow) });
  for (const { source, from, output } of outputsIn(sourceScope, flow)) {
    const schema = from.manifest?.outputs.get(output.name)?.schema;
    if (from === to || (declaration && schema !== declaration.schema)) continue;
    if (registry && !mayRead(to, from, output.name, flow)) continue;
    if (needsGuard && !isGated({ from, output }, flow)) continue;
    if (signal && !(signal.output === output.name && playsRole(from, signal.role, flow))) continue;
    const summary = summaryOf(output, flow);
    add(messageOfOutput(output, flow), source, schema ?? (summary && summaryText(summary)));
  }
  for (const name of sourceScope.module?.inputs.keys() ?? [])
    add(UNKNOWN_MESSAGE, BINDING + name, "the module's input");
  const takesTimer = !registry || (declaration && isTickSchema(declaration.schema, flow) && !needsGuard);
  const hz = declaration?.rate_hz ?? 10;
  if (takesTimer) add(TIMER_MESSAGE, spellTimer(hz, undefined, flow.dora), `${hz} Hz`);
  return offers.sort((a, b) => a.rank - b.rank).map(({ offer }) => offer);
}

const IS_WRITTEN = { inputs: isWired, outputs: lists, env: envOf };

/** A manifest has the last word on ports. Without one, the code and the contract tell. */
function namesLike(name: NodeName, flow: Flow): Offer[] {
  const { node, parts, side } = name;
  if (node.manifest && side !== "env") return Array.from(node.manifest[side], ([text, { schema }]) => [text, schema]);
  const known = new Map(parts.flatMap((part) => [...knownNames(name, part, flow)]));
  return Array.from(known, ([text, { file, start }]) => [text, `${basename(file.path)}:${file.lineOf(start)}`]);
}

export function offersFor(element: Element, flow: Flow): Offer[] {
  switch (element.kind) {
    case "id":
      return [...flow.manifests.values()]
        .filter((manifest) => !flow.byId.has(manifest.id) && !misfit(manifest, embodimentOf(flow), flow.policy))
        .map(({ id, provides }) => [id, provides.join(", ")]);
    case "source":
      return sourcesFor(element.edge, flow);
    case "port":
    case "output":
    case "env":
      return namesLike(element.name, flow).filter(([text]) => !IS_WRITTEN[element.name.side](element.name.node, text));
    default:
      return [];
  }
}

/** dora's own keys or values at an offset, where the reader has met one that it does not know. */
export function allowedAt({ flow, path }: FlowFile, offset: number): Offer[] {
  const isHere = ({ file, start, end }: Span): boolean => file.path === path && start <= offset && offset <= end;
  const notes = [...flow.notes.of("GRAPH_INVALID"), ...flow.notes.of("FIELD_IGNORED")];
  const allowed = notes.find(({ at, allowed }) => allowed && isHere(at))?.allowed?.() ?? [];
  const node = [...flow.nodes, ...flow.moduleNodes].find(({ written }) =>
    written.tree.entries.some(({ key }) => isHere(key)),
  );
  const kind = NODE_KINDS.find((each) => entryOf(node?.written.tree, each));
  const fitting = allowed.filter(
    (name) => !kind || (suitsKind(name, kind) && !NODE_KINDS.some((each) => each === name)),
  );
  const ordered = new Set([...USUAL_FIELDS.filter((name) => fitting.includes(name)), ...fitting]);
  return Array.from(ordered, (name) => [name, undefined]);
}
