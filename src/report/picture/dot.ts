import type { Box, Diagram, Port, Wire } from "../../graph/diagram";
import { COLORS, type Color, codesOf, fillOf, label, markup, severityOf, wireSeverityOf } from "./style";

/** For an HTML-like label, where Graphviz would also expand `\N`. */
const text = (words: string, color: Color = "text"): string =>
  `<font color="${COLORS[color]}">${markup(words).replaceAll("\\", "\\\\") || " "}</font>`;

export function toDot({ title, boxes, wires, notes }: Diagram): string {
  const ids = new Map<Box | Port, string>(boxes.map((box, index) => [box, `n${index}`]));
  const cell = (port: Port | undefined, align: string): string => {
    if (!port) return "<td></td>";
    ids.set(port, `p${ids.size}`);
    return `<td port="${ids.get(port)}" align="${align}">${text(label(port.label), severityOf(port.marks))}</td>`;
  };
  const node = (box: Box): string => {
    const wide = (content: string, fill = "white"): string =>
      `<tr><td colspan="2" bgcolor="${fill}">${content}</td></tr>`;
    const rows = [
      wide(`<b>${text(label(box.label))}</b>${box.role ? text(` ${box.role}`, "muted") : ""}`, COLORS[fillOf(box)]),
      ...codesOf(box.marks).map((code) => wide(text(code, severityOf(box.marks)))),
      ...Array.from(
        { length: Math.max(box.inputs.length, box.outputs.length) },
        (_, row) => `<tr>${cell(box.inputs[row], "left")}${cell(box.outputs[row], "right")}</tr>`,
      ),
    ];
    const border = `border="${box.marks.length > 0 ? 2 : 1}" color="${COLORS[severityOf(box.marks) ?? "wire"]}"`;
    return `  ${ids.get(box)} [label=<<table ${border} cellborder="0" cellspacing="0" cellpadding="3">${rows.join("")}</table>>];`;
  };
  const end = (box: Box, port: Port | undefined, side: string): string =>
    `${ids.get(box)}${port ? `:${ids.get(port)}:${side}` : ""}`;
  const edge = (wire: Wire): string => {
    const severity = wireSeverityOf(wire);
    const style = { data: "solid", episodic: "dashed", clock: "dotted" }[wire.kind];
    const codes =
      wire.marks.length > 0
        ? `, label="${codesOf(wire.marks).join("\\n")}", fontcolor="${COLORS[severity ?? "text"]}"`
        : "";
    const look = `style=${style}, color="${COLORS[severity ?? "wire"]}", penwidth=${severity ? 2.5 : 1}${codes}`;
    return `  ${end(wire.from, wire.fromPort, "e")} -> ${end(wire.to, wire.toPort, "w")} [${look}];`;
  };
  const caption = [title, ...notes].map((line) => text(label(line, 200))).join("<br/>");
  return [
    "digraph graphvet {",
    `  graph [rankdir=LR, labelloc=t, fontname="Helvetica", label=<${caption}>];`,
    '  node [shape=plain, fontname="Helvetica", fontsize=11];',
    '  edge [fontname="Helvetica", fontsize=10, arrowsize=0.7];',
    ...boxes.map(node),
    ...wires.map(edge),
    "}\n",
  ].join("\n");
}
