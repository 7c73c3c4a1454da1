import type { Diagram, Port } from "../../graph/diagram";
import { COLORS, codesOf, fillOf, label, severityOf, wireSeverityOf } from "./style";

/** Mermaid reads much punctuation as syntax, Markdown or HTML, so all but the plainest becomes an entity. */
const text = (words: string): string =>
  words.replace(
    /[^\p{L}\p{N} ./,_-]|_(?![\p{L}\p{N}])|(?<![\p{L}\p{N}])_/gu,
    (character) => `#${character.codePointAt(0)};`,
  );

export function toMermaid({ title, boxes, wires, notes }: Diagram): string {
  const ids = new Map(boxes.map((box, index) => [box, `n${index}`]));
  const ports = (side: string, list: readonly Port[]): string[] =>
    list.length > 0 ? [`<small>${side} ${text(list.map((port) => label(port.label)).join(", "))}</small>`] : [];
  const nodes = boxes.flatMap((box) => {
    const heading = `<b>${text(label(box.label))}</b>${box.role ? ` <i>${box.role}</i>` : ""}`;
    const lines = [heading, ...codesOf(box.marks), ...ports("in", box.inputs), ...ports("out", box.outputs)];
    const stroke = `stroke:${COLORS[severityOf(box.marks) ?? "wire"]},stroke-width:${box.marks.length > 0 ? 3 : 1}px`;
    return [
      `${ids.get(box)}["${lines.join("<br/>")}"]`,
      `style ${ids.get(box)} fill:${COLORS[fillOf(box)]},color:${COLORS.text},${stroke}`,
    ];
  });
  const edges = wires.map(({ from, to, fromPort, toPort, kind, marks }) => {
    const names = new Set([fromPort, toPort].flatMap((port) => (port ? text(label(port.label)) : [])));
    const caption = [[...names].join(" → "), ...codesOf(marks)].filter(Boolean).join("<br/>");
    return `${ids.get(from)} ${kind === "episodic" ? "-.->" : "-->"}${caption ? `|"${caption}"|` : ""} ${ids.get(to)}`;
  });
  const styles = wires.flatMap((wire, index) => {
    const severity = wireSeverityOf(wire);
    if (severity) return [`linkStyle ${index} stroke:${COLORS[severity]},stroke-width:3px`];
    return wire.kind === "clock" ? [`linkStyle ${index} stroke:${COLORS.clock}`] : [];
  });
  const caption = `caption["${[title, ...notes].map((line) => text(label(line, 200))).join("<br/>")}"]`;
  return `${["flowchart LR", caption, "style caption fill:none,stroke:none", ...nodes, ...edges, ...styles].join("\n  ")}\n`;
}
