// dora 0.x spellings: accepted under `--dora 0`, and refused with their new spelling under 1.x.
import type { Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { type Edit, replace } from "../../source/edits";
import { indentOf, removeEntries, rewrite } from "../../source/restyle";
import { type Entry, entriesOf, entryOf, type Mapping } from "../../source/tree";
import { refuse, type Site } from "./notes";
import { anything, type Shape } from "./shapes";

type OlderField = (entry: Entry, owner: Mapping, site: Site) => void;

function olderField(shape: Shape, hint: string, remedy: (entry: Entry, owner: Mapping) => Remedy): OlderField {
  return (entry, owner, site) => {
    shape(entry.value, entry.key.text, site);
    if (site.dora === 0) return;
    const detail = `${quoted(entry.key.text)} is a dora 0.x field, which 1.x refuses (\`--dora 0\` checks a file for 0.x)`;
    refuse(site, entry.key, detail, hint, {
      isInPlace: true,
      isIndependent: true,
      remedies: () => [{ ...remedy(entry, owner), evidence: "certain" }],
    });
  };
}

export function renamedTo(name: string, shape: Shape, innerRename?: readonly [string, string]): OlderField {
  const inside = innerRename ? `, with ${quoted(innerRename[1])} for ${quoted(innerRename[0])}` : "";
  return olderField(shape, `Write it as ${quoted(name)}${inside}.`, ({ key, value }) => {
    const inner = innerRename && entryOf(value, innerRename[0]);
    const edits = [rewrite(key, name), ...(inner ? [rewrite(inner.key, innerRename[1])] : [])];
    return { title: `write ${quoted(key.text)} as ${quoted(name)}${inner ? inside : ""}`, edits };
  });
}

export const withdrawn: OlderField = olderField(anything, "Delete it: 1.x has no such setting.", (entry, owner) => ({
  title: `delete ${quoted(entry.key.text)}, which 1.x does not have`,
  edits: removeEntries(owner, [entry]),
}));

function dedent(custom: Mapping, first: Entry, dropped: Entry | undefined, by: number): Edit[] {
  const { file } = custom;
  const edits: Edit[] = [];
  for (let line = file.lineOf(first.key.start) + 1; line <= file.lineOf(custom.end); line++) {
    const start = file.lineStart(line);
    const isDropped = dropped && line === file.lineOf(dropped.key.start);
    if (!isDropped && file.text.startsWith(" ".repeat(by), start))
      edits.push(replace(file.span(start, start + by), ""));
  }
  return edits;
}

/** Removes the wrapper and leaves each field's own text, comments too, as it is. */
function unwrap({ key }: Entry, custom: Mapping, owner: Mapping, dropped: Entry | undefined): Edit[] {
  const { file } = key;
  const kept = custom.entries.filter((entry) => entry !== dropped);
  const [first, last] = [kept[0], kept.at(-1)];
  if (!first || !last || file.text[custom.start] === "*") return [];
  const newLine = file.lineBreak + " ".repeat(indentOf(key));
  const opening = file.span(key.start, first.key.start);
  const comments = file.text.slice(opening.start, opening.end).match(/#.*/g) ?? [];
  const edits = [replace(opening, comments.map((comment) => comment + newLine).join(""))];
  if (!custom.flow) {
    const removal = dropped && dropped !== custom.entries[0] ? removeEntries(custom, [dropped]) : [];
    return [...edits, ...removal, ...dedent(custom, first, dropped, indentOf(first.key) - indentOf(key))];
  }
  kept.slice(1).forEach((entry, index) => {
    edits.push(replace(file.span(kept[index]?.value.end ?? 0, entry.key.start), owner.flow ? ", " : newLine));
  });
  return [...edits, replace(file.span(last.value.end, custom.end), "")];
}

function lift(entry: Entry, owner: Mapping): Remedy {
  const { value } = entry;
  const source = entryOf(value, "source");
  const dropped = entryOf(value, "path") ? source : undefined;
  const isLocal = !dropped || (dropped.value.kind === "scalar" && dropped.value.text === "Local");
  const wrapper = value.kind === "mapping" && isLocal ? unwrap(entry, value, owner, dropped) : [];
  const renames = entriesOf(value).flatMap((inner) => {
    if (inner.key.text === "envs") return [rewrite(inner.key, "env")];
    return inner === source && !dropped ? [rewrite(inner.key, "path")] : [];
  });
  const title = "lift the fields of `custom` onto the node, with the program as `path` and `envs` as `env`";
  return { title, edits: wrapper.length > 0 ? [...wrapper, ...renames] : [] };
}

export function lifted(shape: Shape): OlderField {
  return olderField(shape, "Lift its fields onto the node: `source` becomes `path`, and `envs` joins `env`.", lift);
}
