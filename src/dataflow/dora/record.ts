import { nearNames } from "../../findings/near-names";
import { isSlip } from "../../findings/slips";
import { names, quoted } from "../../findings/wording";
import type { Span } from "../../source/file";
import { type Entry, entryOf, isBlank, type Mapping, repeatedEntries, type Scalar, type Tree } from "../../source/tree";
import { note, refuse, type Site } from "./notes";
import { MERGE_HINT, MERGE_KEY, respellings, type Shape, wrongType } from "./shapes";

/** A mapping with a fixed set of keys. */
export interface Table {
  /** As in "… is not a field of a node". */
  readonly what: string;
  readonly fields: Readonly<Record<string, Shape>>;
  readonly required?: readonly string[];
  /** Whether dora ignores an unknown key here, and does not refuse it. */
  readonly ignoresUnknown?: (site: Site) => boolean;
  /** Fields of dora 0.x. Each reports itself under 1.x. */
  readonly older?: Readonly<Record<string, (entry: Entry, owner: Mapping, site: Site) => void>>;
  /** For a key that belongs somewhere else, a hint that says where. */
  readonly elsewhere?: (key: string) => string | undefined;
}

/** A code frame shows a mapping by its first key. */
export function headOf(tree: Tree): Span {
  return (tree.kind === "mapping" && tree.entries[0]?.key) || tree;
}

export function record(table: Table): Shape {
  const fields = new Map(Object.entries(table.fields));
  const older = new Map(Object.entries(table.older ?? {}));
  const { required = [], what } = table;

  const meantBy = (key: Scalar, owner: Mapping): string[] => {
    const near = nearNames(key.text, fields);
    // `id` is too short to be near anything.
    const meant =
      near.length > 0 ? near : required.filter((name) => name === "id" && /^(.?[id].?|id.|.id)$/i.test(key.text));
    return meant.filter((name) => !entryOf(owner, name));
  };

  const unknown = (key: Scalar, owner: Mapping, site: Site): void => {
    const ignored = table.ignoresUnknown?.(site);
    const meant = nearNames(key.text, fields).filter((name) => isSlip(key.text, name, "declared"));
    const usual = meant[0]
      ? `Move its value to ${names(meant, "or")}.`
      : `Correct or remove it. The fields of ${what} are ${names(fields.keys(), "and", 40)}.`;
    note(site, ignored ? "FIELD_IGNORED" : site.refusal, {
      at: key,
      detail: `${quoted(key.text)} is not a field of ${what}${ignored ? ", so dora silently ignores it" : ""}`,
      hint: key.text === MERGE_KEY ? MERGE_HINT : (table.elsewhere?.(key.text) ?? usual),
      near: () => nearNames(key.text, fields),
      allowed: () => [...fields.keys()].filter((name) => !entryOf(owner, name)),
      remedies: () => respellings(key, meantBy(key, owner), key.text.length <= 3 ? "certain" : "declared"),
    });
  };

  const missing = (name: string, owner: Tree, site: Site): void => {
    const remedies = () =>
      owner.kind !== "mapping"
        ? []
        : owner.entries
            .filter(({ key }) => !fields.has(key.text) && meantBy(key, owner).includes(name))
            .flatMap(({ key }) => respellings(key, [name], "certain"));
    refuse(site, headOf(owner), `${what} needs ${quoted(name)}`, `Add ${quoted(name)}.`, { remedies });
  };

  return (value, name, site) => {
    if (value.kind !== "mapping") {
      if (!isBlank(value) || site.buffered || required.length > 0) wrongType(value, name, site, "a mapping");
      return;
    }
    for (const entry of value.entries) {
      const { key } = entry;
      const shape = fields.get(key.text);
      if (shape) {
        site.notes.fields.add(key.text);
        shape(entry.value, key.text, site);
      } else if (older.has(key.text)) older.get(key.text)?.(entry, value, site);
      else if (!site.allowedFields.includes(key.text)) unknown(key, value, site);
    }
    for (const each of required) if (!entryOf(value, each)) missing(each, value, site);
    for (const [earlier, later] of repeatedEntries(value)) {
      if (!fields.has(later.key.text) && !older.has(later.key.text)) continue;
      refuse(site, later.key, `${quoted(later.key.text)} is written twice`, "Merge the two into one.", {
        related: [{ message: "first written here", at: earlier.key }],
      });
    }
  };
}
