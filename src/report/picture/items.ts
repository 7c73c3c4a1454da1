// What the page says about a chosen node, edge or group.
import { count } from "../../findings/wording";
import { type Box, type Element, type Group, groupsAround, type Port, type Wire } from "../../graph/diagram";
import { groupBy } from "../../graph/digraph";
import type { Span } from "../../source/file";
import { memoize } from "../../source/memo";
import { titleOf } from "./measures";
import type { Item, Row } from "./page-data";
import type { Line, Scene } from "./scene";
import { label, severityOf, wireSeverityOf } from "./style";

const LONGEST_NAME = 200;
const LONGEST_SENTENCE = 600;

const sentence = (text: string): string => label(text, LONGEST_SENTENCE);
const nameOf = ({ label: name }: Box | Port): string => label(name, LONGEST_NAME);
const endOf = (box: Box, port: Port | undefined): string => (port ? `${nameOf(box)}/${nameOf(port)}` : nameOf(box));

function factsOf({ message, queue, kind }: Wire, withQueue = true): string {
  const metadata = message?.metadata.length ? `metadata {${message.metadata.join(", ")}}` : undefined;
  const facts = [message?.type, metadata, withQueue && queue, withQueue && kind !== "data" && kind];
  return sentence(facts.filter(Boolean).join(" · "));
}

/** Numbers the boxes, groups and lines of some scenes of one diagram, and describes each. */
export class Items {
  /** What each link's number stands for. */
  readonly places: Span[] = [];
  readonly link = memoize((at: Span): number => this.places.push(at) - 1);
  readonly #numbers: ReadonlyMap<Box | Group | Line, number>;
  readonly #lines: readonly Line[];
  readonly #wires: readonly Wire[];

  constructor(
    readonly full: Scene,
    overview: Scene,
  ) {
    this.#lines = [...full.lines, ...overview.lines];
    this.#wires = full.lines.flatMap(({ wires }) => wires);
    this.#numbers = new Map([...full.boxes, ...full.groups, ...this.#lines].map((part, index) => [part, index]));
  }

  numberOf(part: Box | Group | Line): number {
    return this.#numbers.get(part) as number;
  }

  all(): Item[] {
    return [
      ...this.full.boxes.map((box) => this.#node(box)),
      ...this.full.groups.map((group) => this.#group(group)),
      ...this.#lines.map((line) => this.#edge(line)),
    ];
  }

  #common({ at, marks, whole }: Element & { whole?: Span | undefined }) {
    return {
      link: this.link(at),
      whole: whole && this.link(whole),
      marks: marks.map(({ code, severity, detail }) => ({ code, severity, detail: sentence(detail) })),
      unchecked: [],
      facts: [],
    };
  }

  /** The lines that are picked, their ends, these boxes, and the groups around them all. */
  #related(isPicked: (line: Line) => boolean, boxes: Iterable<Box> = []): number[] {
    const lines = this.#lines.filter(isPicked);
    const ends = [...boxes, ...lines.flatMap(({ from, to }) => [from, to])];
    return Array.from(new Set([...lines, ...ends, ...ends.flatMap(groupsAround)]), (part) => this.numberOf(part));
  }

  #end(wire: Wire, side: "from" | "to"): Row["ends"][number] {
    return { name: endOf(wire[side], wire[`${side}Port`]), item: this.numberOf(wire[side]) };
  }

  #wireRow(wire: Wire): Row {
    const name = endOf(wire.from, wire.fromPort);
    const ends = [this.#end(wire, "to")];
    return { name, link: this.link(wire.at), severity: wireSeverityOf(wire), ends, facts: factsOf(wire) };
  }

  #node(box: Box): Item {
    const wiresAt = (end: "from" | "to"): Wire[] => this.#wires.filter((wire) => wire[end] === box);
    const incoming = groupBy(wiresAt("to"), (wire) => wire.toPort);
    const outgoing = groupBy(wiresAt("from"), (wire) => wire.fromPort);
    const rowOf = (port: Port, isInput: boolean): Row => {
      const wires = (isInput ? incoming : outgoing).get(port) ?? [];
      return {
        name: nameOf(port),
        link: this.link(port.at),
        severity: severityOf([...port.marks, ...wires.flatMap(({ marks }) => marks)]),
        ends: wires.map((wire) => this.#end(wire, isInput ? "from" : "to")),
        // Each reader has a queue of its own.
        facts: wires[0] ? factsOf(wires[0], isInput) : "",
      };
    };
    const portless = [...(incoming.get(undefined) ?? []), ...(outgoing.get(undefined) ?? [])];
    const onWires = [...incoming.values(), ...outgoing.values()].flat().flatMap((wire) => wire.marks);
    return {
      ...this.#common({ ...box, marks: [...new Set([...box.marks, ...onWires])] }),
      kind: "node",
      name: nameOf(box),
      related: this.#related(({ from, to }) => from === box || to === box, [box]),
      facts: [box.role ?? [], box.programs ?? [], groupsAround(box).map(titleOf)].flat().map(sentence),
      unchecked: box.unchecked?.map(sentence) ?? [],
      lists: [
        { title: "Inputs", arrow: "←", rows: box.inputs.map((port) => rowOf(port, true)) },
        { title: "Outputs", arrow: "→", rows: box.outputs.map((port) => rowOf(port, false)) },
        { title: "Edges", arrow: "→", rows: portless.map((wire) => this.#wireRow(wire)) },
      ],
    };
  }

  #group(group: Group): Item {
    const members = new Set(this.full.boxes.filter((box) => groupsAround(box).includes(group)));
    const crossing = (inside: "from" | "to", outside: "from" | "to"): Row[] =>
      this.#wires
        .filter((wire) => members.has(wire[inside]) && !members.has(wire[outside]))
        .map((wire) => this.#wireRow(wire));
    return {
      ...this.#common(group),
      kind: "group",
      name: titleOf(group),
      related: this.#related(({ from, to }) => members.has(from) || members.has(to), members),
      facts: [count(members.size, "node")],
      lists: [
        { title: "Coming in", arrow: "→", rows: crossing("to", "from") },
        { title: "Going out", arrow: "→", rows: crossing("from", "to") },
      ],
    };
  }

  #edge(line: Line): Item {
    const { from, fromPort, to, toPort, wires, isTwoWay } = line;
    return {
      ...this.#common(line),
      kind: "edge",
      name: `${endOf(from, fromPort)} ${isTwoWay ? "↔" : "→"} ${endOf(to, toPort)}`,
      related: this.#related((other) => other.wires.some((wire) => wires.includes(wire))),
      lists: [{ title: count(wires.length, "edge"), arrow: "→", rows: wires.map((wire) => this.#wireRow(wire)) }],
    };
  }
}
