// Reads one field of a campaign, whatever type its value has.
import type { Span } from "../source/file";
import { type Entry, entryOf, itemsOf, type Mapping, type Scalar, type Tree } from "../source/tree";

/** A field as it is written, or the place where it is missing. */
export interface Slot {
  readonly name: string;
  /** What messages call it, such as `barrier.description`. */
  readonly label: string;
  readonly owner: Mapping | undefined;
  readonly value: Tree | undefined;
  /** Trimmed. Nothing unless the value is a string. */
  readonly text: string | undefined;
  readonly at: Span;
}

export interface Dependency {
  readonly label: string;
  /** Several share one place when they are written as one comma-separated string. */
  readonly at: Scalar;
}

export const isString = (tree: Tree | undefined): tree is Scalar => tree?.kind === "scalar" && tree.isText;

/** A collection is shown by its opening bracket. */
export function placeOf(tree: Tree): Span {
  return tree.kind === "scalar" ? tree : tree.file.span(tree.start, tree.start + 1);
}

export function slot(owner: Tree, name: string): Slot {
  const value = entryOf(owner, name)?.value;
  const text = isString(value) ? value.text.trim() : undefined;
  const at = placeOf(value ?? owner);
  return { name, label: name, owner: owner.kind === "mapping" ? owner : undefined, value, text, at };
}

export function innerSlot(campaign: Mapping, outer: string, name: string): Slot {
  const owner = entryOf(campaign, outer)?.value;
  const found = owner ? slot(owner, name) : { ...slot(campaign, outer), name, owner: undefined };
  return { ...found, label: `${outer}.${name}` };
}

export function dependenciesIn(value: Tree | undefined): Dependency[] {
  const dependency = (text: string, at: Scalar): Dependency => ({ label: text.trim(), at });
  if (isString(value)) return value.text.split(",").flatMap((piece) => (piece.trim() ? dependency(piece, value) : []));
  return itemsOf(value).flatMap((item) => (isString(item) ? dependency(item.text, item) : []));
}

export function withEntry(owner: Mapping, old: Entry, change: Partial<Entry>): Mapping {
  return { ...owner, entries: owner.entries.map((entry) => (entry === old ? { ...old, ...change } : entry)) };
}
