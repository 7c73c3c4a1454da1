// The pieces that the field tables are made of. A shape checks one value and notes what dora would refuse in it.
import { nearNames } from "../../findings/near-names";
import { respellings } from "../../findings/respelling";
import { asCertain, type Remedy } from "../../findings/rule";
import { describe, names, quoted } from "../../findings/wording";
import { replace } from "../../source/edits";
import { rewrite } from "../../source/restyle";
import { isBlank, isNull, numberOf, repeatedEntries, type Scalar, scalarType, type Tree } from "../../source/tree";
import { listAsMapping, textAsList } from "./lists";
import { note, refuse, type Site } from "./notes";

export type Shape = (value: Tree, name: string, site: Site) => void;

export function wrongType(value: Tree, name: string, site: Site, wanted: string, remedy?: Remedy): void {
  const detail = `${quoted(name)} must be ${wanted}, but it is ${describe(value)}`;
  refuse(site, value, detail, `Write ${quoted(name)} as ${wanted}.`, remedy && { remedies: () => [asCertain(remedy)] });
}

function unquoting(value: Tree): Remedy | undefined {
  if (value.kind !== "scalar" || !value.isText || !/^[\w.+-]+$/.test(value.text)) return undefined;
  return { title: `remove the quotes around ${quoted(value.text)}`, edits: [replace(value, value.text)] };
}

export const anything: Shape = () => {};

export function optional(shape: Shape): Shape {
  return (value, name, site) => (isNull(value) ? undefined : shape(value, name, site));
}

export function buffered(shape: Shape): Shape {
  return (value, name, site) => shape(value, name, { ...site, buffered: true });
}

/** Text, which `check` may look at further. */
export function textWhere(check: (value: Scalar, name: string, site: Site) => void): Shape {
  return (value, name, site) => {
    if (value.kind !== "scalar") wrongType(value, name, site, "one string");
    else if (site.buffered && scalarType(value) !== "string") {
      const quoting = { title: `quote ${quoted(value.text)}`, edits: [replace(value, `'${value.text}'`)] };
      wrongType(value, name, site, "text, in quotes", isNull(value) ? undefined : quoting);
    } else check(value, name, site);
  };
}

export const text: Shape = textWhere(anything);

export function textLike(test: (text: string) => boolean, wanted: string): Shape {
  return textWhere((value, name, site) => (test(value.text) ? undefined : wrongType(value, name, site, wanted)));
}

export function choice(values: readonly string[], fold = (written: string): string => written): Shape {
  return textWhere((value, name, site) => {
    if (values.includes(fold(value.text))) return;
    refuse(site, value, `${quoted(name)} cannot be ${quoted(value.text)}`, `Use ${names(values, "or")}.`, {
      allowed: () => values,
      remedies: () => respellings(value, nearNames(value.text, values)),
    });
  });
}

export const boolean: Shape = (value, name, site) => {
  if (value.kind === "scalar" && scalarType(value) === "boolean") return;
  wrongType(value, name, site, "`true` or `false`, unquoted", unquoting(value));
};

/** For a whole number as written, because a float is not exact at that size. */
export function fitsU64(written: string): boolean {
  if (written.length < 18) return true;
  return written.length < 100 && BigInt(written.replace(/^[-+]/, "")) < 2n ** 64n;
}

export function integer(least: number, most = 2 ** 64): Shape {
  const wanted = `a whole number ${most < 2 ** 64 ? `from ${least} to ${most}` : `of ${least} or more`}`;
  return (value, name, site) => {
    const amount = value.kind === "scalar" && scalarType(value) === "integer" ? numberOf(value) : undefined;
    if (amount !== undefined && amount >= least && amount <= most && value.kind === "scalar" && fitsU64(value.text))
      return;
    wrongType(value, name, site, `${wanted}, with no quotes, point or leading zero`, unquoting(value));
  };
}

function duration(wanted: string, allowsZero: boolean): Shape {
  return (value, name, site) => {
    const amount = numberOf(value) ?? Number.NaN;
    if (amount < 2 ** 64 && (amount > 0 || (allowsZero && amount === 0))) return;
    wrongType(value, name, site, wanted, unquoting(value));
  };
}

export const seconds: Shape = duration("a finite number of seconds, 0 or more", true);
export const positiveSeconds: Shape = duration("a finite number of seconds above 0", false);

function isByteSize(written: string): boolean {
  const [, amount = "", unit = ""] = /^(\+?[\d.]+)\s*(B|[KMG]B?)?$/i.exec(written.trim()) ?? [];
  const bytes = Number(amount || Number.NaN) * 1024 ** "BKMG".indexOf(unit.charAt(0).toUpperCase());
  return unit === "" ? /^\+?\d+$/.test(amount) && fitsU64(amount) : bytes < 2 ** 64;
}

/** dora reads it as text, so a number must be decimal. */
export const byteSizeText: Shape = textWhere((value, name, site) => {
  if (isByteSize(value.text)) return;
  // dora's `MB` is 1024 * 1024 bytes, so the size stays the same.
  const size = value.text.replace(/([KMG])iB$/i, "$1B");
  const title = `write it as ${quoted(size)}, which is the same size to dora`;
  const wanted = "a size such as `4096`, `64KB` or `1.5GB` (not `MiB` or `TB`)";
  wrongType(value, name, site, wanted, isByteSize(size) ? { title, edits: [rewrite(value, size)] } : undefined);
});

/** The same, or an integer in any YAML spelling. */
export const byteSize: Shape = (value, name, site) =>
  (value.kind === "scalar" && scalarType(value) === "integer" ? integer(0) : byteSizeText)(value, name, site);

function isEmpty(value: Tree, site: Site): boolean {
  return isBlank(value) && !site.buffered;
}

export function listOf(item: Shape, wanted = "a list"): Shape {
  return (value, name, site) => {
    if (value.kind === "list") for (const each of value.items) item(each, name, site);
    else if (!isEmpty(value, site)) wrongType(value, name, site, wanted, textAsList(value, name));
  };
}

export const MERGE_KEY = "<<";
export const MERGE_HINT = "dora never merges `<<`: write the keys out, or alias the whole value.";

/** A mapping whose keys are the user's own. */
export function mapOf(item: Shape, key: Shape = anything, wanted = "a mapping"): Shape {
  return (value, name, site) => {
    if (value.kind === "list") return wrongType(value, name, site, wanted, listAsMapping(value, name));
    if (value.kind !== "mapping") return isEmpty(value, site) ? undefined : wrongType(value, name, site, wanted);
    for (const entry of value.entries) {
      if (entry.key.text === MERGE_KEY && entry.value.kind !== "scalar") {
        refuse(site, entry.key, `${quoted(name)} holds a merge key`, MERGE_HINT);
        continue;
      }
      key(entry.key, name, site);
      item(entry.value, entry.key.text, site);
    }
    for (const [earlier, later] of repeatedEntries(value)) {
      note(site, "FIELD_IGNORED", {
        at: earlier.key,
        detail: `dora drops this ${quoted(earlier.key.text)}, because ${quoted(name)} has the same key again`,
        hint: "Keep one of the two, or give each its own name.",
        related: [{ message: "this one wins", at: later.key }],
      });
    }
  };
}
