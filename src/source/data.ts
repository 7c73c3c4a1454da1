import { booleanOf, entriesOf, isNull, itemsOf, type Mapping, numberOf, scalarType, type Tree } from "./tree";

export type Data = null | boolean | number | string | Data[] | { [key: string]: Data };

export function isTable(value: unknown): value is Readonly<Record<string, Data>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A mapping's values with YAML's `<<` merged: its own keys win, then those of the earliest merge. */
function mergedFields(mapping: Mapping): Map<string, Tree> {
  const fields = new Map<string, Tree>();
  const merges: Tree[] = [];
  for (const { key, value } of mapping.entries) {
    const merged = key.text === "<<" && !key.isText ? (value.kind === "list" ? value.items : [value]) : undefined;
    if (merged?.every((tree) => tree.kind === "mapping")) {
      for (const tree of merged) merges.push(tree);
    } else fields.set(key.text, value);
  }
  for (const merge of merges) {
    if (merge.kind !== "mapping") continue;
    for (const [key, value] of mergedFields(merge)) if (!fields.has(key)) fields.set(key, value);
  }
  return fields;
}

/** A tree as plain data. The parsers' nesting limit bounds the recursion. */
export function toData(tree: Tree): Data {
  if (tree.kind === "list") return tree.items.map(toData);
  if (tree.kind === "mapping") {
    // With no prototype, `__proto__` is a key like any other.
    const table: Record<string, Data> = Object.create(null);
    mergedFields(tree).forEach((value, key) => {
      table[key] = toData(value);
    });
    return table;
  }
  if (scalarType(tree) === "string") return tree.text;
  return isNull(tree) ? null : (booleanOf(tree) ?? numberOf(tree) ?? tree.text);
}

/** The deepest part of `root` that a path into its data reaches; for a collection, its key, which is easier to show. */
export function partAt(root: Tree, path: readonly string[]): Tree {
  let [tree, shown] = [root, root];
  for (const step of path) {
    const next = tree.kind === "mapping" ? mergedFields(tree).get(step) : itemsOf(tree)[Number(step)];
    if (!next) break;
    const key = entriesOf(tree).find((entry) => entry.value === next)?.key;
    shown = next.kind === "scalar" ? next : (key ?? next);
    tree = next;
  }
  return shown;
}
