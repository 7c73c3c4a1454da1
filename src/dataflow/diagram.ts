import type { RuledFault } from "../findings/rule";
import { capitalize, series } from "../findings/wording";
import { type Box, type Diagram, emptyBox, type Group, marksBy, type Port, type Wire } from "../graph/diagram";
import { groupBy } from "../graph/digraph";
import type { Span } from "../source/file";
import { memoize } from "../source/memo";
import { scalarField } from "../source/tree";
import { typeOf } from "./contracts/port-types";
import type { ModuleUse } from "./dora/notes";
import { summaryOf } from "./messages";
import { type Edge, edgeName, type Flow, type FlowNode, isClock, isEpisodic, schemaOn, sourceText } from "./model";
import { deployField } from "./programs";
import type { Unchecked } from "./unchecked";

function roleOf({ isBridge, isBarrier, isGuard, isVerifier }: FlowNode): Box["role"] {
  if (isBridge || isBarrier) return isBridge ? "bridge" : "barrier";
  return isGuard ? "guard" : isVerifier ? "verifier" : undefined;
}

/** A node without a manifest has no clock input, but what it reads from a barrier is still the clock. */
const ticks = (edge: Edge): boolean => isClock(edge) || (!!edge.from?.isBarrier && !edge.to.manifest);

/** A timer or a log has no node to come from, so it is written beside its port. */
function inputLabel(edge: Edge): string {
  const name = edge.input.part.prefix + edge.port;
  return edge.source.kind === "output" ? name : `${name} (${sourceText(edge).replace(/^dora\/(timer\/)?/, "")})`;
}

function queueOf({ queueSize, queuePolicy }: Edge): string | undefined {
  const words = [queueSize, queuePolicy].flatMap((tree) => (tree?.kind === "scalar" && tree.text) || []);
  return words.length > 0 ? `queue ${words.join(" ")}` : undefined;
}

/** The manifest's schema or the declared type, and what the code sends. */
function messageOf(edge: Edge, flow: Flow): NonNullable<Wire["message"]> {
  const { from, output } = edge;
  const declared = schemaOn(edge) ?? (from && output && typeOf(from, output.part, "output", output.name, flow)?.text);
  const sent = summaryOf(output, flow);
  const type = declared && sent?.type ? `${declared} (${sent.type})` : (declared ?? sent?.type ?? undefined);
  return { type, metadata: sent?.metadata ?? [] };
}

function programsOf({ written }: FlowNode): string[] {
  const programs = [...written.parts.map(({ program }) => program), scalarField(written.tree, "hub")];
  return programs.flatMap((program) => program?.text ?? []);
}

function reasonsIn(unchecked: readonly Unchecked[]): string[] {
  return Array.from(
    groupBy(unchecked, ({ reason }) => reason),
    ([reason, same]) => `${capitalize(series(same.map(({ what }) => what)))} not checked: ${reason}`,
  );
}

/** Gives each node its innermost group. Machines are outermost. */
function grouper(flow: Flow, marksOn: (id: string) => Group["marks"]): (node: FlowNode) => Group | undefined {
  const uses = new Map(flow.moduleNodes.map(({ id, written }) => [id, written.tree]));
  const machineGroup = memoize(
    (label: string, at: Span): Group => ({ kind: "machine", label, at, outer: undefined, marks: [] }),
  );
  const moduleGroup = memoize(
    ({ id, at }: ModuleUse, outer: Group | undefined): Group => ({
      kind: "module",
      label: id,
      at,
      outer,
      whole: uses.get(id),
      marks: marksOn(id),
    }),
    (use, outer) => [use, outer],
  );
  return (node) => {
    const machine = deployField(node, "machine");
    const outward: ModuleUse[] = [];
    for (let use = node.scope.use; use; use = use.outer) outward.push(use);
    const outermost = machine?.text ? machineGroup(machine.text, machine) : undefined;
    return outward.reduceRight((outer, use) => moduleGroup(use, outer), outermost);
  };
}

export function dataflowDiagram(
  flow: Flow,
  faults: readonly RuledFault[],
  unchecked: readonly Unchecked[],
  showsClocks: boolean,
): Omit<Diagram, "title"> {
  const onEdges = marksBy(faults, ({ subject }) => ("edge" in subject ? subject.edge : undefined));
  const onNodes = marksBy(faults, ({ subject }) => ("edge" in subject ? undefined : subject.node));
  const onPlaces = marksBy(faults, ({ at }) => at);
  const onPaths = new Set(faults.flatMap((fault) => fault.details?.path ?? []));
  const uncheckedById = groupBy(unchecked, ({ node }) => node);
  const groupOf = grouper(flow, (id) => onNodes.get(id) ?? []);
  const boxes = new Map<FlowNode | string, Box>(
    flow.nodes.map((node) => [
      node,
      {
        ...emptyBox(node.id, roleOf(node), node.written.at),
        marks: [...(onNodes.get(node.id) ?? [])],
        group: groupOf(node),
        whole: node.written.tree,
        programs: programsOf(node),
        unchecked: reasonsIn(uncheckedById.get(node.id) ?? []),
      },
    ]),
  );
  const outputOf = memoize(
    (box: Box, label: string, at: Span): Port => {
      const port = { label, at, marks: onPlaces.get(at) ?? [] };
      box.outputs.push(port);
      return port;
    },
    (box, label, _at) => [box, label],
  );
  const wires: Wire[] = [];
  for (const edge of flow.edges) {
    const [marks, onPath] = [onEdges.get(edgeName(edge)) ?? [], onPaths.has(edgeName(edge))];
    const to = boxes.get(edge.to);
    if (!to || (ticks(edge) && !showsClocks && marks.length === 0)) continue;
    const at = edge.sourceAt ?? edge.input.key;
    const toPort = { label: inputLabel(edge), at: edge.input.key, marks };
    to.inputs.push(toPort);
    if (edge.source.kind !== "output") {
      to.marks.push(...marks);
      continue;
    }
    const from = boxes.get(edge.from ?? edge.source.node) ?? emptyBox(edge.source.node, "missing", at);
    boxes.set(edge.from ?? edge.source.node, from);
    const fromPort = outputOf(from, edge.source.address, edge.output?.at ?? at);
    if (!edge.output) fromPort.marks = marks;
    wires.push({
      from,
      to,
      fromPort,
      toPort,
      at,
      marks,
      onPath,
      queue: queueOf(edge),
      message: messageOf(edge, flow),
      kind: ticks(edge) ? "clock" : isEpisodic(edge) ? "episodic" : "data",
    });
  }
  for (const node of flow.nodes) {
    const clocks = new Set(node.readers.filter(ticks).map((edge) => edge.output));
    for (const output of node.written.outputs.values())
      if (!clocks.has(output)) outputOf(boxes.get(node) as Box, output.address, output.at);
  }
  const linked = new Set(wires.flatMap(({ from, to }) => [from, to]));
  const isShown = (box: Box): boolean =>
    box.role !== "barrier" || showsClocks || linked.has(box) || box.marks.length > 0;
  const unplaced = faults.filter(({ subject }) => !("edge" in subject) && !flow.byId.has(subject.node));
  return {
    boxes: [...boxes.values()].filter(isShown),
    wires,
    notes: unplaced.map(({ code, detail }) => `${code}: ${detail}`),
  };
}
