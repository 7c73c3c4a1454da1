import { nearNames } from "../../findings/near-names";
import { respellings } from "../../findings/respelling";
import { isSlip } from "../../findings/slips";
import { names, quoted } from "../../findings/wording";
import type { Span } from "../../source/file";
import { memoize } from "../../source/memo";
import { type Entry, entryOf, isBlank, type Mapping, repeatedEntries, type Scalar, type Tree } from "../../source/tree";
import type { Behaviour, NameVersions, Versions } from "./differences";
import { type Dora, historyOf } from "./dora";
import { note, refuse, type Site } from "./notes";
import type { Porting } from "./older-forms";
import { MERGE_HINT, MERGE_KEY, type Shape, wrongType } from "./shapes";

/** A mapping with a fixed set of keys. */
export interface Table {
  /** As in "… is not a field of a node". */
  readonly what: string;
  readonly fields: Readonly<Record<string, Shape>>;
  readonly required?: readonly string[];
  /** dora ignores an unknown key here, and does not refuse it: always, or in the versions with this behaviour. */
  readonly ignoresUnknown?: true | Behaviour;
  /** Ends the message about such a key, in place of the usual words. */
  readonly whenIgnored?: string;
  /** The fields that only some versions of dora have. */
  readonly versions?: NameVersions;
  /** For such a field, how to write it in a version that lacks it. */
  readonly portings?: Readonly<Record<string, Porting>>;
  /** For a key that belongs somewhere else, a hint that says where. */
  readonly elsewhere?: (key: string, dora: Dora) => string | undefined;
}

/** A code frame shows a mapping by its first key. */
export function headOf(tree: Tree): Span {
  return (tree.kind === "mapping" && tree.entries[0]?.key) || tree;
}

export function record(table: Table): Shape {
  const fields = new Map(Object.entries(table.fields));
  const { required = [], what, ignoresUnknown, versions = new Map<string, Versions>() } = table;
  const fieldsIn = memoize((dora: Dora) => new Set([...fields.keys()].filter((name) => dora.offers(versions, name))));

  const isLenient = ({ dora }: Site) => ignoresUnknown === true || (!!ignoresUnknown && dora.has(ignoresUnknown));

  const meantBy = (key: Scalar, owner: Mapping, site: Site): string[] => {
    const near = nearNames(key.text, fieldsIn(site.dora));
    // `id` is too short to be near anything.
    const meant =
      near.length > 0 ? near : required.filter((name) => name === "id" && /^(.?[id].?|id.|.id)$/i.test(key.text));
    return meant.filter((name) => !entryOf(owner, name));
  };

  const unknown = (key: Scalar, owner: Mapping, site: Site): void => {
    const ignored = isLenient(site);
    const known = fieldsIn(site.dora);
    const meant = nearNames(key.text, known).filter((name) => isSlip(key.text, name, "declared"));
    const usual = meant[0]
      ? `Move its value to ${names(meant, "or")}.`
      : `Correct or remove it. The fields of ${what} are ${names(known, "and", 40)}.`;
    note(site, ignored ? "FIELD_IGNORED" : "GRAPH_INVALID", {
      at: key,
      detail: `${quoted(key.text)} is not a field of ${what}${ignored ? (table.whenIgnored ?? ", so dora silently ignores it") : ""}`,
      hint: key.text === MERGE_KEY ? MERGE_HINT : (table.elsewhere?.(key.text, site.dora) ?? usual),
      unknownField: key.text,
      near: () => nearNames(key.text, known),
      allowed: () => [...known].filter((name) => !entryOf(owner, name)),
      remedies: () => respellings(key, meantBy(key, owner, site), key.text.length <= 3 ? "certain" : "declared"),
    });
  };

  const ofOtherVersion = (entry: Entry, owner: Mapping, having: Versions, site: Site): void => {
    const { key } = entry;
    const ignored = isLenient(site);
    const ported = table.portings?.[key.text]?.(entry, owner, site.dora);
    note(site, ignored ? "FIELD_IGNORED" : "GRAPH_INVALID", {
      at: key,
      detail: `${site.dora.name} ${ignored ? "silently ignores" : "refuses"} ${quoted(key.text)} in ${what}: ${historyOf(having, site.dora)}`,
      hint: `${ported?.hint ?? "Remove it, or move the project to a dora that has it."} ${site.dora.provenance(site.commands)}`,
      aside: site.dora.provenance(site.commands),
      isInPlace: true,
      isForOtherDora: true,
      ...(ported && { isIndependent: true, remedies: () => [ported.remedy] }),
    });
  };

  const checkField = (entry: Entry, shape: Shape, owner: Mapping, site: Site): void => {
    const name = entry.key.text;
    const having = versions.get(name);
    const isLacking = having && !having.has(site.dora.version);
    if (isLacking && site.allowedFields.includes(name) && !table.portings?.[name]) return;
    site.notes.need(having);
    // A field that dora refuses is still read, so that the refusal hides no other fault.
    if (!isLacking || !isLenient(site)) shape(entry.value, name, site);
    if (isLacking) ofOtherVersion(entry, owner, having, site);
  };

  const missing = (name: string, owner: Mapping, site: Site): void => {
    const remedies = () =>
      owner.entries
        .filter(({ key }) => !fields.has(key.text) && meantBy(key, owner, site).includes(name))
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
      if (shape) checkField(entry, shape, value, site);
      else if (!site.allowedFields.includes(key.text)) unknown(key, value, site);
    }
    for (const each of required) if (!entryOf(value, each)) missing(each, value, site);
    for (const [earlier, later] of repeatedEntries(value)) {
      if (!fields.has(later.key.text)) continue;
      refuse(site, later.key, `${quoted(later.key.text)} is written twice`, "Merge the two into one.", {
        related: [{ message: "first written here", at: earlier.key }],
      });
    }
  };
}
