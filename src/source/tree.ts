import type { Span } from "./file";

/** One positioned tree serves YAML and JSON. Repeated keys stay, in order, for each reader to check. */
export type Tree = Scalar | List | Mapping;

export interface Scalar extends Span {
  readonly kind: "scalar";
  /** The value without quotes or escapes. An unquoted `1.10` keeps its spelling. */
  readonly text: string;
  readonly style: "plain" | "single" | "double" | "block";
  /** Quoted or tagged as a string, so never a number, a boolean or null. */
  readonly isText: boolean;
}

export interface List extends Span {
  readonly kind: "list";
  readonly flow: boolean;
  readonly items: Tree[];
}

export interface Mapping extends Span {
  readonly kind: "mapping";
  readonly flow: boolean;
  readonly entries: Entry[];
}

export interface Entry {
  readonly key: Scalar;
  readonly value: Tree;
}

const MAYBE_TYPED = /^([-+.~\d]|[nNtTfF]\w{3,4}$|$)/;
const NULL = /^(|~|null|Null|NULL)$/;
const BOOLEAN = /^(true|True|TRUE|false|False|FALSE)$/;
const INTEGER = /^[-+]?(0|[1-9]\d*|0x[\da-fA-F]+|0o[0-7]+|0b[01]+)$/;
const FLOAT = /^([-+]?((\d+\.\d*|\.\d+)([eE][-+]?\d+)?|\d+[eE][-+]?\d+|\.(inf|Inf|INF))|\.(nan|NaN|NAN))$/;

/** Types a scalar as dora's YAML reader does, which for JSON text is also JSON's way: `yes` and `007` are strings. */
export function scalarType({ text, isText }: Scalar): "null" | "boolean" | "integer" | "float" | "string" {
  if (isText || !MAYBE_TYPED.test(text)) return "string";
  if (INTEGER.test(text)) return "integer";
  if (NULL.test(text)) return "null";
  if (BOOLEAN.test(text)) return "boolean";
  return FLOAT.test(text) ? "float" : "string";
}

export function isNull(tree: Tree): boolean {
  return tree.kind === "scalar" && !tree.isText && tree.text.length <= 4 && NULL.test(tree.text);
}

/** Nothing at all after the colon, which dora treats differently from a written `null`. */
export function isBlank(tree: Tree): boolean {
  return tree.kind === "scalar" && !tree.isText && tree.text === "";
}

export function numberOf(tree: Tree | undefined): number | undefined {
  if (tree?.kind !== "scalar") return undefined;
  const type = scalarType(tree);
  if (type !== "integer" && type !== "float") return undefined;
  const size = /inf/i.test(tree.text) ? Infinity : Number(tree.text.replace(/^[-+]/, ""));
  return tree.text.startsWith("-") ? -size : size;
}

export function booleanOf(tree: Tree | undefined): boolean | undefined {
  return tree?.kind === "scalar" && scalarType(tree) === "boolean" ? /^t/i.test(tree.text) : undefined;
}

const NONE: readonly never[] = [];

export function entriesOf(tree: Tree | undefined): readonly Entry[] {
  return tree?.kind === "mapping" ? tree.entries : NONE;
}

export function itemsOf(tree: Tree | undefined): readonly Tree[] {
  return tree?.kind === "list" ? tree.items : NONE;
}

export function scalarsOf(tree: Tree | undefined): Scalar[] {
  return itemsOf(tree).filter((item) => item.kind === "scalar");
}

/** The last entry with this key. */
export function entryOf(tree: Tree | undefined, key: string): Entry | undefined {
  if (tree?.kind !== "mapping") return undefined;
  const { entries } = tree;
  for (let index = entries.length - 1; index >= 0; index--) {
    const entry = entries[index] as Entry;
    if (entry.key.text.length === key.length && entry.key.text === key) return entry;
  }
  return undefined;
}

/** A field's value, with null read as absent. */
export function field(tree: Tree | undefined, key: string): Tree | undefined {
  const value = entryOf(tree, key)?.value;
  return value && !isNull(value) ? value : undefined;
}

export function scalarField(tree: Tree | undefined, key: string): Scalar | undefined {
  const value = field(tree, key);
  return value?.kind === "scalar" ? value : undefined;
}

/** Each entry that a later one with the same key replaces, with that later one. */
export function repeatedEntries(mapping: Pick<Mapping, "entries">): [earlier: Entry, later: Entry][] {
  const latest = new Map<string, Entry>();
  const repeats: [Entry, Entry][] = [];
  for (const entry of mapping.entries) {
    const earlier = latest.get(entry.key.text);
    if (earlier) repeats.push([earlier, entry]);
    latest.set(entry.key.text, entry);
  }
  return repeats;
}

/** A tree and all its keys, values and items. An alias shares its children with its anchor, and they come once. */
export function descendantsOf(root: Tree): Set<Tree> {
  const trees = new Set([root]);
  for (const tree of trees) {
    for (const item of itemsOf(tree)) trees.add(item);
    for (const { key, value } of entriesOf(tree)) trees.add(key).add(value);
  }
  return trees;
}
