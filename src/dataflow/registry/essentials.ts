// What the rules read of a manifest. It is required whatever the registry's own schema allows, so that a lax schema
// cannot blind a rule.
import { type Data, isTable } from "../../source/data";

interface Need {
  readonly wanted: string;
  holds(value: Data | undefined): boolean;
}
export type MissingField = { readonly path: readonly string[]; readonly wanted: string };

const isText = (value: Data | undefined): value is string => typeof value === "string";

const need = (wanted: string, holds: Need["holds"]): Need => ({ wanted, holds });
const TEXT = need("text", isText);
const TEXTS = need("a list of names", (value) => Array.isArray(value) && value.every(isText));
const TABLE = need("a mapping", isTable);
const ifGiven = ({ wanted, holds }: Need): Need =>
  need(wanted, (value) => value === undefined || value === null || holds(value));
const oneOf = (...words: string[]): Need => need(words.join(" or "), (value) => isText(value) && words.includes(value));

const MANIFEST = {
  id: TEXT,
  provides: TEXTS,
  inputs: TABLE,
  outputs: TABLE,
  embodiment: need(TABLE.wanted, (value) => value === undefined || isTable(value)),
  safety_class: oneOf("perception", "decision", "motion"),
  eval: need("an evalcard or null", (value) => value === null || (isTable(value) && Object.keys(value).length > 0)),
  source: need(
    "a path under the root, or `pip:` and a name",
    (value) => isText(value) && /^(pip:\s*[a-z\d][^:]*|[^:]+)$/i.test(value),
  ),
  specializes: ifGiven(TEXT),
};
const EMBODIMENT = { arm: TEXTS, base: ifGiven(TEXTS) };
const PORTS = {
  inputs: {
    schema: TEXT,
    rate_hz: ifGiven(need("a number above 0", (value) => typeof value === "number" && value > 0 && value < Infinity)),
    is_clock: ifGiven(need("true or false", (value) => typeof value === "boolean")),
    turn_edge: ifGiven(oneOf("episodic")),
  },
  outputs: { schema: TEXT },
};

function unmet(table: Data | undefined, needs: Record<string, Need>, ...path: string[]): MissingField[] {
  return Object.entries(needs).flatMap(([key, { wanted, holds }]) =>
    holds(isTable(table) ? table[key] : undefined) ? [] : { path: [...path, key], wanted },
  );
}

export function missingFields(manifest: Readonly<Record<string, Data>>): MissingField[] {
  const lacks = unmet(manifest, MANIFEST);
  if (lacks.length > 0) return lacks;
  const ofPorts = (["inputs", "outputs"] as const).flatMap((side) =>
    Object.entries(manifest[side] ?? {}).flatMap(([port, fields]) => unmet(fields, PORTS[side], side, port)),
  );
  return [...(manifest.embodiment ? unmet(manifest.embodiment, EMBODIMENT, "embodiment") : []), ...ofPorts];
}
