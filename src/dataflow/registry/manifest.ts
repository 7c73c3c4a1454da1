import * as v from "valibot";
import type { Data } from "../../source/data";
import type { Tree } from "../../source/tree";

function ports<Port extends v.GenericSchema>(port: Port) {
  return v.pipe(
    v.custom<object>((value) => typeof value === "object" && value !== null && !Array.isArray(value), "a mapping"),
    v.transform((table) => new Map<string, unknown>(Object.entries(table))),
    v.map(v.string(), port),
  );
}

/** What the rules read. It holds whatever the registry's own schema allows, so a lax schema cannot blind a rule. */
export const ESSENTIALS = v.object({
  id: v.string(),
  provides: v.array(v.string()),
  inputs: ports(
    v.object({
      schema: v.string(),
      rate_hz: v.optional(v.pipe(v.number(), v.finite(), v.gtValue(0))),
      is_clock: v.optional(v.boolean()),
      turn_edge: v.optional(v.literal("episodic")),
    }),
  ),
  outputs: ports(v.object({ schema: v.string() })),
  embodiment: v.object({ arm: v.array(v.string()), base: v.nullish(v.array(v.string())) }),
  safety_class: v.picklist(["perception", "decision", "motion"]),
  eval: v.nullable(v.pipe(v.looseObject({}), v.minEntries(1))),
  origin: v.optional(v.string()),
  source: v.pipe(v.string(), v.regex(/^(pip:\s*[a-z\d][^:]*|[^:]+)$/i, "a path under the root, or `pip:` and a name")),
  trust_tier: v.nullish(v.string()),
  specializes: v.nullish(v.string()),
});

export type Manifest = Readonly<v.InferOutput<typeof ESSENTIALS>> & {
  readonly tree: Tree;
  readonly data: Readonly<Record<string, Data>>;
};

export type InputDeclaration = NonNullable<ReturnType<Manifest["inputs"]["get"]>>;

/** The distribution that a `pip:` source names, as it is written, without extras or a version. */
export function distributionOf(source: string): string | undefined {
  return /^\s*pip:\s*([\w.-]+)/i.exec(source)?.[1];
}

/** PEP 503. */
export function canonicalName(distribution: string): string {
  return distribution.toLowerCase().replace(/[-_.]+/g, "-");
}
