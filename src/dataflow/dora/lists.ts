// A list where dora wants a mapping, and the other way round. Each is refused once, and what it holds is still read.
import { certain, type Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { type Edit, replace } from "../../source/edits";
import { lineAt, linesAbove } from "../../source/outline";
import { inlineField } from "../../source/restyle";
import { type Entry, entriesOf, isNull, type List, type Scalar, scalarField, type Tree } from "../../source/tree";

/** `NAME=value`, as Docker Compose lists its variables. */
function assignment(item: Tree): Entry | undefined {
  const [, name, text = ""] = (item.kind === "scalar" && /^(\w+)=(.*)$/s.exec(item.text)) || [];
  return item.kind === "scalar" && name
    ? { key: { ...item, text: name }, value: { ...item, text, isText: true } }
    : undefined;
}

/** `{name: image, source: camera/image}` is one entry, and not two. */
function namedItem(item: Tree): Entry | undefined {
  const name = ["name", "id", "port"].map((key) => scalarField(item, key)).find(Boolean);
  const [source, value] = [scalarField(item, "source"), scalarField(item, "value")];
  if (source) return { key: name ?? outputNameIn(source), value: item };
  return name && value ? { key: name, value } : undefined;
}

export function outputNameIn(source: Scalar): Scalar {
  return { ...source, text: source.text.slice(source.text.lastIndexOf("/") + 1) };
}

/** The entries of a mapping, or of a list that was written in its place. */
export function entriesMeant(tree: Tree | undefined): readonly Entry[] {
  if (tree?.kind !== "list") return entriesOf(tree);
  return tree.items.flatMap((item) => assignment(item) ?? namedItem(item) ?? entriesOf(item));
}

function withoutDashes({ file, start, end }: List): Edit[] {
  const first = lineAt(file, file.lineOf(start));
  const [owner] = linesAbove(file, file.lineOf(start));
  if (!first?.isItem || !owner) return [];
  // A list may stand at the indentation of its key, and a mapping may not.
  const gap = first.indent > owner.column ? "" : " ".repeat(first.column - first.indent);
  const edits: Edit[] = [];
  for (let number = first.number; number <= file.lineOf(end); number++) {
    const line = lineAt(file, number);
    if (!line) continue;
    const width = line.indent === first.indent ? line.column : first.column;
    edits.push(replace(file.span(line.start + first.indent, line.start + width), gap));
  }
  return edits;
}

/** Only where each item has its key. A bare source does not say what its port is called. */
export function listAsMapping(list: List, name: string): Remedy | undefined {
  const { file, start, end, items, flow } = list;
  const isPair = (item: Tree): boolean => item.kind === "mapping" && !namedItem(item) && file.text[item.start] !== "{";
  if (!items.every((item) => isPair(item) || assignment(item))) return undefined;
  const brackets = [replace(file.span(start, start + 1), "{"), replace(file.span(end - 1, end), "}")];
  const assignments = items.flatMap((item) => {
    const entry = assignment(item);
    return entry ? [replace(item, inlineField([entry.key.text, (entry.value as Scalar).text]))] : [];
  });
  const edits = [...(flow ? brackets : withoutDashes(list)), ...assignments];
  return certain(`write ${quoted(name)} as a mapping${flow ? "" : ", without the dashes"}`, edits);
}

/** `outputs: image, depth` for `outputs: [image, depth]`. */
export function textAsList(value: Tree, name: string): Remedy | undefined {
  if (value.kind !== "scalar" || isNull(value) || !/^[\w./-]+(, *[\w./-]+)*$/.test(value.text)) return undefined;
  const list = `[${value.text.split(/, */).join(", ")}]`;
  return certain(`write ${quoted(name)} as the list ${quoted(list)}`, [replace(value, list)]);
}
