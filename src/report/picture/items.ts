// What the page says about a chosen node, edge or group.
import { count } from "../../findings/wording";
import { type Box, type Element, type Group, groupsAround, type Port, type Wire } from "../../graph/diagram";
import { groupBy } from "../../graph/digraph";
import type { Span } from "../../source/file";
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
  readonly #numbers: ReadonlyMap<Box | Group | Line, number>;
  readonly #lines: readonly Line[];
  readonly #wires: readonly Wire[];

  constructor(
    readonly full: Scene,
    overview: Scene,
    readonly link: (at: Span) => number,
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

  /** These lines, their ends, and the groups around them. */
  #related(lines: readonly Line[], boxes: readonly Box[]): number[] {
    const ends = [...boxes, ...lines.flatMap(({ from, to }) => [from, to])];
    return Array.from(new Set([...lines, ...ends, ...ends.flatMap(groupsAround)]), (part) => this.numberOf(part));
  }

  #producer({ from, fromPort }: Wire): Row["ends"][number] {
    return { name: endOf(from, fromPort), item: this.numberOf(from) };
  }

  #reader({ to, toPort }: Wire): Row["ends"][number] {
    return { name: endOf(to, toPort), item: this.numberOf(to) };
  }

  #wireRow(wire: Wire): Row {
    const name = endOf(wire.from, wire.fromPort);
    const ends = [this.#reader(wire)];
    return { name, link: this.link(wire.at), severity: wireSeverityOf(wire), ends, facts: factsOf(wire) };
  }

  #node(box: Box): Item {
    const byPort = (end: "from" | "to") =>
      groupBy(
        this.#wires.filter((wire) => wire[end] === box),
        (wire) => wire[`${end}Port`],
      );
    const [incoming, outgoing] = [byPort("to"), byPort("from")];
    const rowOf = (port: Port, isInput: boolean): Row => {
      const wires = (isInput ? incoming : outgoing).get(port) ?? [];
      return {
        name: nameOf(port),
        link: this.link(port.at),
        severity: severityOf([...port.marks, ...wires.flatMap(({ marks }) => marks)]),
        ends: wires.map((wire) => (isInput ? this.#producer(wire) : this.#reader(wire))),
        // Each reader has a queue of its own.
        facts: wires[0] ? factsOf(wires[0], isInput) : "",
      };
    };
    const portless = [...(incoming.get(undefined) ?? []), ...(outgoing.get(undefined) ?? [])];
    const marks = new Set([
      ...box.marks,
      ...[...incoming.values(), ...outgoing.values()].flat().flatMap((wire) => wire.marks),
    ]);
    return {
      ...this.#common({ ...box, marks: [...marks] }),
      kind: "node",
      name: nameOf(box),
      related: this.#related(
        this.#lines.filter(({ from, to }) => from === box || to === box),
        [box],
      ),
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
      related: this.#related(
        this.#lines.filter(({ from, to }) => members.has(from) || members.has(to)),
        [...members],
      ),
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
      related: this.#related(
        this.#lines.filter((other) => other.wires.some((wire) => wires.includes(wire))),
        [],
      ),
      lists: [{ title: count(wires.length, "edge"), arrow: "→", rows: wires.map((wire) => this.#wireRow(wire)) }],
    };
  }
}
