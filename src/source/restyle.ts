// Edits to a tree that are written in the style of the text around them.
import { type Edit, replace } from "./edits";
import type { Span } from "./file";
import {
  type Entry,
  entryOf,
  isBlank,
  isNull,
  type List,
  type Mapping,
  type Scalar,
  scalarType,
  type Tree,
} from "./tree";

/** A value to write. A mapping is in block style unless it, or what it goes into, is `flow`. */
export type Literal = string | number | string[] | { fields: Field[]; flow?: boolean };
export type Field = readonly [key: string, value: Literal];

function spell(text: string, style: Scalar["style"] = "plain"): string {
  if (style === "double" || /\p{Cc}/u.test(text)) return JSON.stringify(text);
  const standsAlone =
    /^[\w./][\w./-]*$/.test(text) && scalarType({ kind: "scalar", text, isText: false } as Scalar) === "string";
  return style === "block" || (style === "plain" && standsAlone) ? text : `'${text.replaceAll("'", "''")}'`;
}

function inline(value: Literal, style?: Scalar["style"]): string {
  if (typeof value === "number") return String(value);
  if (typeof value === "string") return spell(value, style);
  if (Array.isArray(value)) return `[${value.map((item) => spell(item, style)).join(", ")}]`;
  return `{${value.fields.map((pair) => inlineField(pair, style)).join(", ")}}`;
}

export function inlineField([key, value]: Field, style?: Scalar["style"]): string {
  return `${spell(key, style)}: ${inline(value, style)}`;
}

function isBlock(value: Literal): value is { fields: Field[] } {
  return typeof value === "object" && !Array.isArray(value) && !value.flow && value.fields.length > 0;
}

function blockLines(fields: readonly Field[], indent: number, step: number): string[] {
  return fields.flatMap(([key, value]) =>
    isBlock(value)
      ? [`${" ".repeat(indent)}${spell(key)}:`, ...blockLines(value.fields, indent + step, step)]
      : [" ".repeat(indent) + inlineField([key, value])],
  );
}

export function indentOf({ file, start }: Span): number {
  return file.columnOf(start) - 1;
}

/** The text before a span on its line, unless that is too long to be indentation. */
function leadOf({ file, start }: Span): string {
  const lineStart = file.lineStart(file.lineOf(start));
  return start - lineStart > 400 ? "…" : file.text.slice(lineStart, start);
}

function indentStep(mapping: Mapping): number {
  for (const { key, value } of mapping.entries.slice(0, 20)) {
    const inner = value.kind === "mapping" && !value.flow ? value.entries[0]?.key : undefined;
    if (inner && inner.start > key.start) return Math.max(1, indentOf(inner) - indentOf(key));
  }
  return 2;
}

function linesAfter({ file, end }: Span, lines: readonly string[], indent: number): Edit {
  const offset = file.lineEnd(file.lineOf(end));
  return { file, start: offset, end: offset, indent, text: lines.map((line) => file.lineBreak + line).join("") };
}

/** Adds to a bracketed collection: a line for each, where its last member has a line to itself. */
function afterMember(first: Span, last: Span, texts: readonly string[]): Edit {
  const lead = leadOf(first);
  const gap = lead.trim() === "" ? first.file.lineBreak + lead : " ";
  const text = texts.map((member) => `,${gap}${member}`).join("");
  return { file: last.file, start: last.end, end: last.end, text, indent: indentOf(first) };
}

/** Replaces a scalar's text and keeps its quotes. */
export function rewrite(scalar: Scalar, text: string): Edit {
  // An unquoted comma is safe where the old text had one.
  const bare = scalar.style === "plain" && scalar.text.includes(",") && /^\w[\w./,-]*$/.test(text);
  return replace(scalar, (isBlank(scalar) ? " " : "") + (bare ? text : spell(text, scalar.style)));
}

export function setValue(owner: Mapping, { key, value: old }: Entry, value: Literal): Edit[] {
  if (typeof value === "string" && old.kind === "scalar" && (old.isText || key.style !== "double")) {
    return [rewrite(old, value)];
  }
  if (owner.flow || !isBlock(value)) {
    return [replace(old, (isBlank(old) ? " " : "") + inline(value, key.style === "double" ? "double" : "plain"))];
  }
  const step = indentStep(owner);
  const indent = indentOf(key) + step;
  const colon = key.file.text.indexOf(":", key.end) + 1;
  const onKeyLine = old.file.lineOf(old.start) === key.file.lineOf(key.start);
  const removal = onKeyLine ? old.file.span(colon, old.end) : old;
  return [replace(removal, ""), linesAfter(old, blockLines(value.fields, indent, step), indent)];
}

function addFields(mapping: Mapping, fields: readonly Field[]): Edit[] {
  if (fields.length === 0) return [];
  const last = mapping.entries.at(-1);
  if (!last) return [replace(mapping, inline({ fields: [...fields] }))];
  if (mapping.flow) {
    const style = last.key.style === "double" ? "double" : "plain";
    const members = fields.map((pair) => inlineField(pair, style));
    return [afterMember(last.key, last.value, members)];
  }
  const indent = indentOf(last.key);
  return [linesAfter(last.value, blockLines(fields, indent, indentStep(mapping)), indent)];
}

/** Gives each key its value, in place where the key is there already. */
export function setFields(mapping: Mapping, fields: readonly Field[]): Edit[] {
  const added: Field[] = [];
  const edits = fields.flatMap(([key, value]) => {
    const entry = entryOf(mapping, key);
    if (!entry) added.push([key, value]);
    return entry ? setValue(mapping, entry, value) : [];
  });
  const adds = { to: mapping, keys: added.map(([key]) => key) };
  return [...edits, ...addFields(mapping, added).map((edit) => ({ ...edit, adds }))];
}

/** Like `setFields`, on the mapping under `key`, which is made when there is none. */
export function setFieldsUnder(owner: Mapping, key: string, fields: Field[]): Edit[] {
  const inner = entryOf(owner, key)?.value;
  if (inner?.kind === "mapping") return setFields(inner, fields);
  return fields.length === 0 || (inner && !isNull(inner)) ? [] : setFields(owner, [[key, { fields }]]);
}

/** What stands before an item of a block list on its line. */
const dashOf = (list: List, item: Tree): string =>
  /^ *- +$/.exec(leadOf(item))?.[0] ?? `${" ".repeat(indentOf(list))}- `;

function addItems(list: List, texts: string[]): Edit {
  const last = list.items.at(-1);
  if (!last) return replace(list, inline(texts));
  const spelled = texts.map((text) =>
    spell(text, last.kind === "scalar" && last.style !== "block" ? last.style : "plain"),
  );
  if (list.flow) return afterMember(last, last, spelled);
  const dash = dashOf(list, last);
  const lines = spelled.map((text) => dash + text);
  return linesAfter(last, lines, dash.length);
}

/** Adds a mapping to a list that holds some. */
export function addMappingItem(list: List, fields: Field[]): Edit {
  const last = list.items.at(-1) ?? list;
  if (list.flow) return afterMember(last, last, [inline({ fields })]);
  const dash = dashOf(list, last);
  const [first = "", ...rest] = blockLines(fields, dash.length, last.kind === "mapping" ? indentStep(last) : 2);
  return linesAfter(last, [dash + first.trimStart(), ...rest], indentOf(list));
}

/** Adds to the list under `key`, which is made when there is none. */
export function addItemsUnder(owner: Mapping, key: string, texts: string[]): Edit[] {
  const list = entryOf(owner, key)?.value;
  if (texts.length === 0) return [];
  if (list?.kind === "list") return [addItems(list, texts)];
  return list && !isNull(list) ? [] : setFields(owner, [[key, texts]]);
}

function removeMembers(members: readonly Span[], flow: boolean, removed: (index: number) => boolean): Edit[] {
  const lastKept = members.findLastIndex((_, index) => !removed(index));
  return members.flatMap((member, index) => {
    if (!removed(index)) return [];
    const { file, start, end } = member;
    const line = file.lineOf(start);
    if (!flow && leadOf(member).trim() === "") {
      const lastLine = file.lineOf(end);
      const whole = line > 1 ? file.span(file.lineEnd(line - 1), file.lineEnd(lastLine)) : undefined;
      return [replace(whole ?? file.span(0, file.lineStart(lastLine + 1)), "")];
    }
    if (index < lastKept) return [replace(file.span(start, members[index + 1]?.start ?? end), "")];
    return [replace(file.span(members[index - 1]?.end ?? start, end), "")];
  });
}

export function removeEntries(mapping: Tree | undefined, removed: readonly Entry[]): Edit[] {
  if (mapping?.kind !== "mapping") return [];
  const members = mapping.entries.map(({ key, value }) => key.file.span(key.start, value.end));
  return removeMembers(members, mapping.flow, (index) => removed.includes(mapping.entries[index] as Entry));
}

export function removeItems(list: Tree | undefined, removed: readonly Tree[]): Edit[] {
  if (list?.kind !== "list") return [];
  const members = list.items.map(({ file, start, end }) =>
    file.span(list.flow ? start : file.text.lastIndexOf("-", start - 1), end),
  );
  return removeMembers(members, list.flow, (index) => removed.includes(list.items[index] as Tree));
}
