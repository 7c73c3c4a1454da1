// How to write a field that the project's dora spells in another way.
import { asCertain, type Remedy } from "../../findings/rule";
import { capitalize, quoted } from "../../findings/wording";
import { type Edit, replace } from "../../source/edits";
import { indentOf, removeEntries, rewrite } from "../../source/restyle";
import { type Entry, entriesOf, entryOf, type Mapping } from "../../source/tree";
import { FIELD_VERSIONS } from "./differences";
import type { Dora } from "./dora";

export type Porting = (entry: Entry, owner: Mapping, dora: Dora) => { hint: string; remedy: Remedy } | undefined;

/** An edit that another version would refuse, or run in another way, is a fix only where the version is beyond doubt. */
function fixIf(isSure: boolean, remedy: Remedy): Remedy {
  return isSure ? asCertain(remedy) : remedy;
}

const isOnlyVersion = (dora: Dora): boolean => !dora.isAssumed && dora.possible.length === 1;

/** The one field of the debug block was renamed too. */
function renamed(name: string, isSure: (dora: Dora) => boolean): Porting {
  return ({ key, value }, _owner, dora) => {
    if (!dora.knows(FIELD_VERSIONS.top, name)) return undefined;
    const flag = entriesOf(value).find((inner) => !dora.knows(FIELD_VERSIONS.debug, inner.key.text))?.key;
    const newFlag = flag && [...FIELD_VERSIONS.debug.keys()].find((each) => each !== flag.text);
    const words = quoted(name) + (newFlag ? `, with ${quoted(newFlag)} for ${quoted(flag.text)}` : "");
    const edits = [rewrite(key, name), ...(newFlag ? [rewrite(flag, newFlag)] : [])];
    const remedy = { title: `write ${quoted(key.text)} as ${words}`, edits };
    return { hint: `Write it as ${words}.`, remedy: fixIf(isSure(dora), remedy) };
  };
}

export const toNewerName = (name: string): Porting => renamed(name, isOnlyVersion);

/** A newer name in the graph may show that a pin is out of date, so only the user's own word is enough. */
export const toOlderName = (name: string): Porting => renamed(name, (dora) => dora.isNamed);

export const withdrawn: Porting = (entry, owner, dora) => {
  const title = `delete ${quoted(entry.key.text)}, which ${dora.name} does not have`;
  const remedy = fixIf(isOnlyVersion(dora), { title, edits: removeEntries(owner, [entry]) });
  return { hint: `${capitalize(title)}.`, remedy };
};

const LIFT = "lift the fields of `custom` onto the node, with the program as `path` and `envs` as `env`";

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
    const depth = Math.max(0, indentOf(first.key) - indentOf(key));
    return [...edits, ...removal, ...dedent(custom, first, dropped, depth)];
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
  return { title: LIFT, edits: wrapper.length > 0 ? [...wrapper, ...renames] : [] };
}

export const lifted = (entry: Entry, owner: Mapping, dora: Dora) => ({
  hint: `${capitalize(LIFT)}.`,
  remedy: fixIf(!dora.isAssumed, lift(entry, owner)),
});
