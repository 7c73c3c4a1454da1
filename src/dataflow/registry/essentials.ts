// What the rules read of a manifest. It is required whatever the registry's own schema allows, so that a lax schema
// cannot blind a rule.
import type { Data } from "../../source/data";

type Table = Readonly<Record<string, Data>>;
interface Need {
  readonly wanted: string;
  holds(value: Data | undefined): boolean;
}
export type MissingField = readonly [path: string[], wanted: string];

export const isTable = (value: Data | undefined): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value: Data | undefined): value is string => typeof value === "string";

const need = (wanted: string, holds: Need["holds"]): Need => ({ wanted, holds });
const TEXT = need("text", isText);
const TEXTS = need("a list of names", (value) => Array.isArray(value) && value.every(isText));
const TABLE = need("a mapping", isTable);
const ifGiven = ({ wanted, holds }: Need): Need =>
  need(wanted, (value) => value === undefined || value === null || holds(value));
const oneOf = (...words: string[]): Need => need(words.join(" or "), (value) => isText(value) && words.includes(value));

const needs = (table: Record<string, Need>) => Object.entries(table).map(([key, each]) => ({ key, ...each }));

const MANIFEST = needs({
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
});
const EMBODIMENT = needs({ arm: TEXTS, base: ifGiven(TEXTS) });
const PORTS = {
  inputs: needs({
    schema: TEXT,
    rate_hz: ifGiven(need("a number above 0", (value) => typeof value === "number" && value > 0 && value < Infinity)),
    is_clock: ifGiven(need("true or false", (value) => typeof value === "boolean")),
    turn_edge: ifGiven(oneOf("episodic")),
  }),
  outputs: needs({ schema: TEXT }),
};

export function missingFields(manifest: Table): MissingField[] {
  const lacks: MissingField[] = [];
  const check = (table: Data | undefined, fields: typeof MANIFEST, path: string[]): void => {
    for (const { key, wanted, holds } of fields) {
      if (!holds(isTable(table) ? table[key] : undefined)) lacks.push([[...path, key], wanted]);
    }
  };
  check(manifest, MANIFEST, []);
  if (lacks.length > 0) return lacks;
  if (manifest.embodiment) check(manifest.embodiment, EMBODIMENT, ["embodiment"]);
  for (const side of ["inputs", "outputs"] as const) {
    const ports = manifest[side] as Table;
    for (const port of Object.keys(ports)) check(ports[port], PORTS[side], [side, port]);
  }
  return lacks;
}
