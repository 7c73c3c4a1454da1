// The sizes that the layout reserves and the painter fills.
import stringWidth from "string-width";
import type { Box, Group, Port } from "../../graph/diagram";
import type { Line, Scene } from "./scene";
import { codesOf, factsOn, label } from "./style";

export const HEADER = 26;
export const ROW = 17;
export const TEXT_ROW = 15;
export const PADDING = 9;
export const FONT = { title: 13, port: 11, code: 10 };

const LONGEST_OVERVIEW_NAME = 36;
const LONGEST_UNBROKEN_NAME = 12;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The font is monospaced, so that text can be measured without it. */
export const widthOf = (text: string, size: number): number => Math.ceil(stringWidth(text) * size * 0.61);

const widest = (texts: readonly string[], size: number): number =>
  Math.max(0, ...texts.map((text) => widthOf(text, size)));

/** A name as an overview writes it. A long one may be broken at the `-`, `_` or `.` that is nearest to its middle. */
export function nameRows({ label: id, group }: Box, { breaksNames }: Scene): string[] {
  // The frame of a module already says how the ids of its nodes start.
  const name = label(group?.kind === "module" ? id.slice(group.label.length + 1) : id, LONGEST_OVERVIEW_NAME);
  const cuts = Array.from(name.matchAll(/[-_.](?=..)/g), ({ index }) => index + 1);
  const [cut] = cuts.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2));
  return breaksNames && cut && name.length > LONGEST_UNBROKEN_NAME ? [name.slice(0, cut), name.slice(cut)] : [name];
}

export const titleOf = (group: Group): string => `${group.kind} ${label(group.label)}`;

/** Where the ports start. */
export const headHeightOf = (box: Box): number => HEADER + codesOf(box.marks).length * ROW;

export function sizeWithPorts(box: Box): Size {
  const names = (ports: readonly Port[]): string[] => ports.map((port) => label(port.label));
  const rows = Math.max(box.inputs.length, box.outputs.length);
  const content = Math.max(
    widthOf(label(box.label), FONT.title) + (box.role ? widthOf(` ${box.role}`, FONT.port) + 4 : 0),
    widest(names(box.inputs), FONT.port) + widest(names(box.outputs), FONT.port) + 16,
    widest(codesOf(box.marks), FONT.code),
  );
  const below = rows > 0 ? rows * ROW + 8 : box.marks.length > 0 ? 4 : 0;
  return { width: content + 2 * PADDING, height: headHeightOf(box) + below };
}

export function sizeInOverview(box: Box, scene: Scene): Size {
  const rows = nameRows(box, scene);
  const content = Math.max(widest(rows, FONT.title), widthOf(box.role ?? "", FONT.code));
  return { width: content + 2 * PADDING, height: HEADER + (rows.length - (box.role ? 0 : 1)) * TEXT_ROW };
}

/** The line runs through the middle of its caption, so the number of rows is even. */
export function captionSize(line: Line): Size | undefined {
  const rows = [...codesOf(line.marks), ...factsOn(line)];
  const height = (rows.length + (rows.length % 2)) * TEXT_ROW + 4;
  return rows.length > 0 ? { width: widest(rows, FONT.code) + 8, height } : undefined;
}
